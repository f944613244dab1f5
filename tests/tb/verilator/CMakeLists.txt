foreach(name netlist plugins user_rtl)
  torus_test(${name} torus_program torus_verilator)
endforeach()
set_tests_properties(netlist PROPERTIES COST 300)
