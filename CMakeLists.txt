cmake_minimum_required(VERSION 3.25)
project(torus VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(TORUS_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests" ON)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_GNU_SOURCE TORUS_VERSION="${PROJECT_VERSION}")
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wconversion>"
                    "$<$<AND:$<COMPILE_LANGUAGE:C>,$<BOOL:${TORUS_WERROR}>>:-Werror>")

# The model's inner loop calls into the workload, which is another library.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE ON)
# With plain code in the libraries too, each test need not optimize them again as it links.
if(BUILD_TESTING AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-ffat-lto-objects>)
endif()

# The build folder is laid out as an installation, so the program finds its data the same way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(TORUS_SHARE ${PROJECT_BINARY_DIR}/share/torus)

# Copies files of the current source folder to share/torus/<folder>.
function(torus_share folder)
  foreach(name IN LISTS ARGN)
    configure_file(${name} ${TORUS_SHARE}/${folder}/${name} COPYONLY)
  endforeach()
endfunction()

find_package(PkgConfig REQUIRED)
pkg_check_modules(INIH REQUIRED IMPORTED_TARGET inih)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

add_subdirectory(rtl)
add_subdirectory(model/common)
add_subdirectory(model/settings)
add_subdirectory(model/work)
add_subdirectory(model/router)
add_subdirectory(tb/tools)
add_subdirectory(tb/record)
add_subdirectory(tb/check)
add_subdirectory(tb/verilator)
add_subdirectory(tb/cosim)
add_subdirectory(tb/systemc)
add_subdirectory(synth)
add_subdirectory(tb/cli)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
