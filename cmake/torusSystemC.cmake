# torus_use_systemc(<target> [RTL [<Parameter>=<value>...]])
#
# Lets a target include torus/systemc/*.h. With RTL it also gets the class Vtorus_node, which
# Verilator makes of torus_node with those parameters.

# SystemC links only with programs of the C++ standard that it was built with.
function(_torus_find_systemc_standard)
  set(program [[#include <sysc/kernel/sc_ver.h>
                extern "C" int sc_main(int, char **) { return 0; }]])
  foreach(standard 14 17 20)
    if(TORUS_SYSTEMC_STANDARD)
      return()
    endif()
    try_compile(links SOURCE_FROM_VAR standard.cpp program NO_CACHE
                LINK_LIBRARIES PkgConfig::TORUS_SYSTEMC_LIBRARY CXX_STANDARD ${standard})
    if(links)
      set(TORUS_SYSTEMC_STANDARD ${standard} CACHE STRING "The C++ standard of SystemC" FORCE)
    endif()
  endforeach()
  if(NOT TORUS_SYSTEMC_STANDARD)
    message(FATAL_ERROR "SystemC links with none of C++14, 17 and 20. Build it with one of them.")
  endif()
endfunction()

# SC_CPLUSPLUS lets a target keep a later standard than SystemC's.
function(_torus_link_systemc target)
  set(date_14 201402L)
  set(date_17 201703L)
  set(date_20 202002L)
  target_compile_features(${target} PUBLIC cxx_std_${TORUS_SYSTEMC_STANDARD})
  target_compile_definitions(${target} PUBLIC SC_CPLUSPLUS=${date_${TORUS_SYSTEMC_STANDARD}})
  target_link_libraries(${target} PUBLIC PkgConfig::TORUS_SYSTEMC_LIBRARY)
endfunction()

# A library of its own, so that the target's warnings and linters spare Verilator's code.
function(_torus_add_rtl target)
  find_package(verilator REQUIRED HINTS $ENV{VERILATOR_ROOT})
  get_property(folder GLOBAL PROPERTY TORUS_RTL_FOLDER)
  file(STRINGS ${folder}/torus.f files)
  list(TRANSFORM files PREPEND ${folder}/)
  list(TRANSFORM ARGN PREPEND -G OUTPUT_VARIABLE parameters)

  # Other RTL may rename Verilator's files, but verilate() lists them anew only when its arguments
  # change. So a hash of the RTL is one of them.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/torus.f ${files})
  set(hash "")
  foreach(file IN LISTS files)
    file(MD5 ${file} file_hash)
    string(MD5 hash ${hash}${file_hash})
  endforeach()

  add_library(${target}_rtl STATIC)
  verilate(${target}_rtl SYSTEMC PREFIX Vtorus_node TOP_MODULE torus_node SOURCES ${files}
    VERILATOR_ARGS ${parameters} --output-split 0 -Wno-fatal -fno-const-bit-op-tree -DHASH=${hash})
  _torus_link_systemc(${target}_rtl)
  target_compile_options(${target}_rtl PRIVATE -fwrapv) # Verilator's code shifts negative ints
  set_target_properties(${target}_rtl PROPERTIES
    POSITION_INDEPENDENT_CODE ON SYSTEM ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(${target} PUBLIC ${target}_rtl)
endfunction()

function(torus_use_systemc target)
  if(CMAKE_VERSION VERSION_LESS 3.25)
    message(FATAL_ERROR "torus_use_systemc needs CMake 3.25 or later.")
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" RTL)
  if(given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "torus_use_systemc: put RTL before ${given_UNPARSED_ARGUMENTS}")
  endif()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(TORUS_SYSTEMC_LIBRARY QUIET IMPORTED_TARGET GLOBAL systemc)
  if(NOT TORUS_SYSTEMC_LIBRARY_FOUND)
    message(FATAL_ERROR "SystemC was not found. Install it (on Debian: libsystemc-dev), or add "
                        "the folder of its systemc.pc to PKG_CONFIG_PATH.")
  endif()
  _torus_find_systemc_standard()
  _torus_link_systemc(${target})
  target_link_libraries(${target} PUBLIC torus::torus)
  if("RTL" IN_LIST ARGN)
    _torus_add_rtl(${target} ${given_RTL})
  endif()
endfunction()
