add_library(torus_judge STATIC judge.c)
target_link_libraries(torus_judge
  PUBLIC torus_program torus_sim torus_check torus_record torus_router torus_verilator)
target_include_directories(torus_judge PUBLIC ${PROJECT_SOURCE_DIR}/tb/cosim)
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

# These compile routers, so they go first and the quick ones fill the gaps.
set_tests_properties(lockstep_hardware lockstep_reliable netlist planted_bugs PROPERTIES COST 300)
