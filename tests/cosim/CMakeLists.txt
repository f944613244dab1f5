torus_test(checkers torus_program torus torus_check torus_router torus_verilator)
target_include_directories(test_checkers PRIVATE ${PROJECT_SOURCE_DIR}/tb/cosim)
torus_test(library torus_program torus)

foreach(name deadlock_reports throughput lockstep_shapes lockstep_hardware planted_bugs user_rtl)
  torus_test(${name} torus_program)
endforeach()

# These compile routers, so they go first and the quick ones fill the gaps.
set_tests_properties(lockstep_hardware planted_bugs PROPERTIES COST 300)
