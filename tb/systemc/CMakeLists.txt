# Off unless asked for, since verilate() runs Verilator while CMake configures.
option(TORUS_SYSTEMC "Build the router as a SystemC module, and a torus of them" OFF)
if(NOT TORUS_SYSTEMC)
  return()
endif()

find_package(verilator REQUIRED)
pkg_check_modules(SYSTEMC REQUIRED IMPORTED_TARGET systemc)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE OFF)

set(rtl ${PROJECT_SOURCE_DIR}/rtl)
file(STRINGS ${rtl}/torus.f rtl_files REGEX "^[^#/]")
list(TRANSFORM rtl_files PREPEND ${rtl}/)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rtl}/torus.f ${rtl_files})

# An edit of the RTL may rename Verilator's files, but verilate() lists them anew only when its
# arguments change. So a hash of the RTL is one of them.
set(rtl_hash "")
foreach(file IN LISTS rtl_files)
  file(MD5 ${file} file_hash)
  string(MD5 rtl_hash ${rtl_hash}${file_hash})
endforeach()

# The class Vtorus_node, with the default parameters. With --pins-bv 2 a port of one bit is a bool
# and any other an sc_bv. Its test is short, so the time goes into compiling, not into running.
add_library(torus_systemc_node STATIC)
verilate(torus_systemc_node SYSTEMC
  PREFIX Vtorus_node TOP_MODULE torus_node SOURCES ${rtl_files} INCLUDE_DIRS ${rtl}
  VERILATOR_ARGS --pins-bv 2 --output-split 0 -Wno-fatal -DRTL_HASH=${rtl_hash})
target_compile_options(torus_systemc_node PRIVATE -O0)
target_link_libraries(torus_systemc_node PUBLIC PkgConfig::SYSTEMC)
set_target_properties(torus_systemc_node PROPERTIES SYSTEM ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_library(torus_systemc STATIC host.cpp network.cpp node.cpp)
target_include_directories(torus_systemc PUBLIC .)
target_compile_options(torus_systemc PRIVATE -O1 -Wall -Wextra -Wconversion
                       $<$<BOOL:${TORUS_WERROR}>:-Werror>)
target_link_libraries(torus_systemc PUBLIC torus_systemc_node torus_work torus_common)
