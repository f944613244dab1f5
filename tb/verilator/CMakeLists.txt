add_library(torus_verilator STATIC compile.c coverage.c plugin.c)
target_link_libraries(torus_verilator PUBLIC torus_settings)

# The shim and its headers, under the paths by which they are included.
foreach(path tb/verilator/shim.cpp tb/verilator/shim.h tb/verilator/shim_coverage.h
             tb/verilator/shim_scopes.h tb/engine/engine.h tb/verilator/plugin.mk
             model/common/hardware.h model/common/pins.h model/common/ports.h)
  configure_file(${PROJECT_SOURCE_DIR}/${path} ${TORUS_SHARE}/verilator/${path} COPYONLY)
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/include/torus/port_table.h
               ${TORUS_SHARE}/verilator/torus/port_table.h COPYONLY)

# Without Verilator the model still builds and runs. The step is quick when nothing has changed.
find_program(VERILATOR verilator)
if(VERILATOR)
  add_executable(torus_install_default install_default.c)
  target_link_libraries(torus_install_default PRIVATE torus_verilator)
  set_target_properties(torus_install_default PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${TORUS_LIBEXEC})
  add_custom_target(torus_default_plugin ALL torus_install_default)
endif()

# The shim is compiled at run time, with a user's RTL. This shows it to the compiler's warnings and
# to clang-tidy, against the header of a small router.
if(TORUS_WERROR)
  find_package(verilator REQUIRED)
  set(parameters LinkBytes=8 DynamicVcs=0 InjectFifos=1 ReceiveFifos=1)
  list(TRANSFORM parameters PREPEND -G OUTPUT_VARIABLE options)
  list(TRANSFORM parameters PREPEND TORUS_ OUTPUT_VARIABLE definitions)
  execute_process(COMMAND ${VERILATOR} --cc --trace-fst -Wno-fatal --top-module torus_node
                          ${options} -F ${PROJECT_SOURCE_DIR}/rtl/torus.f --Mdir small
                  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB rtl_files ${PROJECT_SOURCE_DIR}/rtl/*.sv)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${rtl_files})

  add_library(torus_shim_check OBJECT shim.cpp)
  target_compile_definitions(torus_shim_check PRIVATE VM_TRACE=1 VM_COVERAGE=1 ${definitions})
  target_compile_options(torus_shim_check PRIVATE -O0 -Wall -Wextra -Wconversion -Werror)
  target_include_directories(torus_shim_check SYSTEM PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR}/small ${VERILATOR_ROOT}/include ${VERILATOR_ROOT}/include/vltstd)
endif()
