add_library(torus_export STATIC bundle.c export.c module_names.c plain_verilog.c templates.c)
target_link_libraries(torus_export PUBLIC torus_flow)

torus_share(export README.md.in torus.core.in
            example/torus_boot.v example/torus_network.v example/torus_tb.v
            example/test_torus.py checker/torus_checker.sv checker/torus_checker_bind.sv
            formal/torus_link_properties.sv)
