# From RTL to a netlist, which co-simulation needs too.
add_library(torus_flow STATIC
  cells.c complaint.c design.c flow.c flow_library.c liberty.c liberty_function.c
  liberty_syntax.c liberty_table.c liberty_write.c rams.c verilog.c)
target_link_libraries(torus_flow PUBLIC torus_settings)

set(scripts asic.ys check.ys ecp5.ys elaborate.ys flatten.ys gates.ys generic.ys
            logic_timing.tcl models.ys netlist.ys plain.ys timing.tcl xilinx.ys)
torus_share(synth ${scripts})
list(JOIN scripts "\",\"" quoted_scripts)

add_executable(torus_netlist netlist.c)
target_link_libraries(torus_netlist PRIVATE torus_flow)
set_target_properties(torus_netlist PROPERTIES
  OUTPUT_NAME torus-netlist RUNTIME_OUTPUT_DIRECTORY ${TORUS_LIBEXEC})

# From a netlist to the report.
add_library(torus_synth STATIC
  circuit.c macros.c origins.c period.c ram_estimate.c ram_tiling.c ram_timing.c report.c
  signatures.c size.c synth.c totals.c work_folder.c)
target_link_libraries(torus_synth PUBLIC torus_flow)

foreach(library torus_flow torus_synth)
  target_compile_definitions(${library} PRIVATE SYNTH_SCRIPTS="${quoted_scripts}")
endforeach()
