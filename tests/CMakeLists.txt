pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# One level below the build folder, as bin/ is, so tests find share/torus too.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)
add_link_options($<$<C_COMPILER_ID:GNU>:-fno-lto>)

# Builds test_<name>.c against the given libraries. It runs in a scratch folder of its own.
function(torus_test name)
  add_executable(test_${name} test_${name}.c)
  target_link_libraries(test_${name} PRIVATE torus_test_support ${ARGN})
  set(scratch ${PROJECT_BINARY_DIR}/scratch/${name})
  file(MAKE_DIRECTORY ${scratch})
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${scratch})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache TIMEOUT 900)
endfunction()

add_subdirectory(support)
add_subdirectory(common)
add_subdirectory(work)
add_subdirectory(model)
add_subdirectory(rtl)
add_subdirectory(cosim)
add_subdirectory(tools)
add_subdirectory(cli)
add_subdirectory(soak)
