add_library(torus_monitor STATIC mismatch.c monitor.c packet_log.c report.c stimulus.c)
target_link_libraries(torus_monitor PUBLIC torus_record torus_reference)

# The C side of torus_checker, which `torus export` copies into its folder.
function(add_checker_library name file)
  add_library(${name} MODULE live.c ${ARGN})
  target_link_libraries(${name} PRIVATE torus_monitor)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/checker.map)
  target_link_options(${name} PRIVATE LINKER:--version-script=${exports},--gc-sections,--as-needed)
  set_target_properties(${name} PROPERTIES
    PREFIX "" SUFFIX "" OUTPUT_NAME ${file} LINK_DEPENDS ${exports} SKIP_BUILD_RPATH ON TORUS_WHOLE ON
    LIBRARY_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/lib/torus-checker>)
  add_dependencies(torus_checker_libraries ${name})
endfunction()

add_custom_target(torus_checker_libraries)
add_checker_library(torus_checker_dpi libtorus_checker.so)

# Verilator and Icarus Verilog each bring the standard's header.
find_path(VPI_INCLUDE_DIR vpi_user.h
          PATH_SUFFIXES iverilog share/verilator/include/vltstd HINTS ${CMAKE_SYSTEM_PREFIX_PATH})
if(VPI_INCLUDE_DIR)
  add_checker_library(torus_checker_vpi torus_checker.vpi vpi.c)
  target_include_directories(torus_checker_vpi SYSTEM PRIVATE ${VPI_INCLUDE_DIR})
endif()
