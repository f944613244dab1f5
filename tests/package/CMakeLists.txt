torus_add_run(installed ${CMAKE_CURRENT_SOURCE_DIR}/installed ${PROJECT_BINARY_DIR})
set_tests_properties(installed PROPERTIES COST 200)

# It links only if `sim` and `cosim` need nothing that the shared library hides.
add_executable(test_runs_on_library test_runs_on_library.c)
target_link_libraries(test_runs_on_library PRIVATE torus_test_support torus_runs torus)
torus_add_run(runs_on_library test_runs_on_library)

# Shows the examples to the linters.
if(TORUS_WERROR)
  add_subdirectory(${PROJECT_SOURCE_DIR}/examples examples EXCLUDE_FROM_ALL)
endif()
