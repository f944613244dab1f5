add_library(torus_judge STATIC judge.c)
target_link_libraries(torus_judge
  PUBLIC torus_program torus_sim torus_parts torus_record)
foreach(name checkers frame_checkers option_checkers)
  torus_test(${name} torus_judge)
endforeach()

torus_test(library torus_program torus_sim)
torus_test(mail torus_fixtures torus_sim)
torus_test(router torus_fixtures torus_sim)
torus_test(messages torus_judge)

foreach(name deadlock_reports throughput lockstep_shapes lockstep_hardware
             lockstep_reliable netlist planted_bugs user_rtl)
  torus_test(${name} torus_program)
endforeach()

torus_test(parts torus_program torus_work)
if(TARGET torus_mpi)
  torus_test(ranks torus_program)
  target_compile_definitions(test_planted_bugs PRIVATE WITH_MPI)
endif()

# These compile routers, so they go first and the quick ones fill the gaps.
set_tests_properties(lockstep_hardware lockstep_reliable netlist planted_bugs PROPERTIES COST 300)
