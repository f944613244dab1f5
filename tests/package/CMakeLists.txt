torus_add_run(installed ${CMAKE_CURRENT_SOURCE_DIR}/installed ${PROJECT_BINARY_DIR})
set_tests_properties(installed PROPERTIES COST 200)

# It links only if `sim` and `cosim` need nothing that the shared library hides.
add_executable(test_runs_on_library test_runs_on_library.c)
target_link_libraries(test_runs_on_library PRIVATE torus_test_support torus_runs torus)
torus_add_run(runs_on_library test_runs_on_library)

# Shows the examples to the linters.
if(TORUS_WERROR)
  add_library(torus_example_check OBJECT EXCLUDE_FROM_ALL ../../examples/message.c
              ../../examples/halo_exchange.cpp ../../examples/mixed_ring.cpp)
  target_link_libraries(torus_example_check PRIVATE torus test_systemc_rtl)
endif()
