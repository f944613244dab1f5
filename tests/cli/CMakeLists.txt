add_library(torus_fault_sets STATIC fault_sets.c)
target_link_libraries(torus_fault_sets PUBLIC torus_program)

foreach(name arguments runs route policies docs)
  torus_test(cli_${name} torus_program)
endforeach()
torus_test(cli_faults torus_fault_sets)
