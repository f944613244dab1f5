add_library(torus_translate STATIC
  aig.c logic.c mapping.c origin.c ram_layout.c schedule.c translate.c)
target_link_libraries(torus_translate PUBLIC torus_flow torus_lanes)

add_executable(torus_netlist main.c)
target_link_libraries(torus_netlist PRIVATE torus_translate)
set_target_properties(torus_netlist PROPERTIES
  OUTPUT_NAME torus-netlist RUNTIME_OUTPUT_DIRECTORY ${TORUS_LIBEXEC})
