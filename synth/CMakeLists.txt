# From RTL to a netlist, which co-simulation needs too.
add_library(torus_flow STATIC
  cache.c cells.c complaint.c design.c flow.c flow_library.c liberty.c liberty_function.c
  liberty_tidy.c rams.c verilog.c)
target_include_directories(torus_flow PUBLIC .)
target_link_libraries(torus_flow
  PUBLIC torus_common torus_tools PkgConfig::JANSSON
  PRIVATE torus_settings ZLIB::ZLIB)

set(scripts asic.ys check.ys ecp5.ys elaborate.ys flatten.ys gates.ys generic.ys models.ys
            netlist.ys plain.ys timing.tcl xilinx.ys)
torus_share(synth ${scripts})
list(JOIN scripts "\",\"" quoted_scripts)
target_compile_definitions(torus_flow PRIVATE SYNTH_SCRIPTS="${quoted_scripts}")

add_executable(torus_netlist netlist.c)
target_link_libraries(torus_netlist PRIVATE torus_flow torus_settings)
set_target_properties(torus_netlist PROPERTIES
  OUTPUT_NAME torus-netlist RUNTIME_OUTPUT_DIRECTORY ${TORUS_LIBEXEC})

# From a netlist to the report.
add_library(torus_synth STATIC circuit.c origins.c period.c report.c signatures.c size.c synth.c)
target_link_libraries(torus_synth PUBLIC torus_flow PRIVATE torus_settings)
