pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# One level below the build folder, as bin/ is, so tests find share/torus too.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
# Tests spend their time in the product, so their own code is only compiled quickly.
add_compile_options(-O1 -fno-lto)

# Most of the tests' time goes into compiling routers. Verilator's own library is the same in all.
set(environment XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache TORUS_TEST_LEVEL=-Og)
find_program(CCACHE ccache)
if(CCACHE)
  list(APPEND environment OBJCACHE=ccache CCACHE_DIR=${PROJECT_BINARY_DIR}/test-cache/ccache)
endif()

# A command as a test, which runs in a scratch folder of its own.
function(torus_add_run name)
  set(scratch ${PROJECT_BINARY_DIR}/scratch/${name})
  file(MAKE_DIRECTORY ${scratch})
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${scratch})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 900)
endfunction()

# Builds test_<name>.c against the given libraries, and runs it so.
function(torus_test name)
  add_executable(test_${name} test_${name}.c)
  target_link_libraries(test_${name} PRIVATE torus_test_support ${ARGN})
  torus_add_run(${name} test_${name})
endfunction()

# These mirror the sources.
foreach(folder support util
               model/common model/topology model/settings model/reference model/faults model/apps
               model/traffic model/bounds model/hosts model/router
               tb/record tb/dump tb/check tb/verilator tb/lanes rtl synth sim/observe sim/parts sim/run
               cli/sweep cli/export cli)
  add_subdirectory(${folder})
endforeach()

# These each test the whole in a way of their own.
foreach(folder systemc package formal deadlock soak fuzz mutants coverage)
  add_subdirectory(${folder})
endforeach()
