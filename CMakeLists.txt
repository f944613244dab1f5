cmake_minimum_required(VERSION 3.25)
project(torus VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A BlueGene/L-style torus router in RTL, and its cycle-exact C model")

# A project that fetches this one keeps its own build type, and runs its own tests.
if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  option(BUILD_TESTING "Build the tests" ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
else()
  set(BUILD_TESTING OFF)
  add_compile_options("$<$<CONFIG:>:-O2;-DNDEBUG>")
endif()
option(TORUS_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET default) # libtorus.map does the hiding
add_compile_definitions(_GNU_SOURCE TORUS_VERSION="${PROJECT_VERSION}")
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wconversion>"
                    "$<$<AND:$<COMPILE_LANGUAGE:C>,$<BOOL:${TORUS_WERROR}>>:-Werror>")

# The model's inner loop calls into the workload, which is another library. So the program and the
# shared library are optimized whole. All else links the plain code, which takes far less time.
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  add_compile_options(
    "$<$<AND:$<COMPILE_LANGUAGE:C>,$<CONFIG:Release>>:-flto;-ffat-lto-objects>"
    $<$<COMPILE_LANGUAGE:C>:-fno-semantic-interposition>)
  add_link_options($<IF:$<BOOL:$<TARGET_PROPERTY:TORUS_WHOLE>>,-flto=auto,-fno-lto>)
endif()

# The build folder is laid out as an installation, so the program finds its data the same way.
# $<1:...> keeps a generator from adding a folder for each configuration.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib>)
set(TORUS_LIBEXEC $<1:${PROJECT_BINARY_DIR}/libexec>)
foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
  string(TOUPPER "${configuration}" configuration)
  unset(CMAKE_RUNTIME_OUTPUT_DIRECTORY_${configuration})
  unset(CMAKE_LIBRARY_OUTPUT_DIRECTORY_${configuration})
endforeach()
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
find_package(OpenMP REQUIRED COMPONENTS C)
find_library(CSV_LIBRARY csv REQUIRED)

include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)

# Each folder may use only those before it, which cmake/check_includes.cmake enforces.
set(layers
  rtl util
  model/common model/topology model/settings model/reference
  model/faults model/apps model/traffic model/bounds model/hosts model/router model/graph
  tb/record tb/monitor tb/dump tb/check tb/engine tb/verilator tb/lanes tb/node tb/bench
  synth synth/lanes
  sim/plot sim/ranks sim/observe sim/parts sim/run
  cli/sweep cli/export cli)
foreach(folder IN LISTS layers)
  add_subdirectory(${folder})
endforeach()

list(TRANSFORM layers APPEND /*.[ch]* OUTPUT_VARIABLE patterns)
file(GLOB sources ${patterns})
add_custom_command(OUTPUT includes.checked
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DLAYERS=${layers}"
          -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake
  COMMAND ${CMAKE_COMMAND} -E touch includes.checked
  DEPENDS ${sources} cmake/check_includes.cmake COMMENT "Checking the includes" VERBATIM)
add_custom_target(torus_check_includes DEPENDS includes.checked)
add_dependencies(torus_cli torus_check_includes)

include(cmake/torusSystemC.cmake)
set_property(GLOBAL PROPERTY TORUS_RTL_FOLDER ${PROJECT_SOURCE_DIR}/rtl)
include(cmake/package.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
