add_library(torus_small_node STATIC random_circuit.c small_node.c vcd.c)
target_link_libraries(torus_small_node PUBLIC torus_program torus_sim)

foreach(name lanes_circuits lanes_waveform netlist netlist_refusals)
  torus_test(${name} torus_small_node)
endforeach()
set_tests_properties(netlist PROPERTIES COST 300)
