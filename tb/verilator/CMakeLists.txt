add_library(torus_verilator STATIC compile.c coverage.c gates.c plugin.c rtl_network.c)
target_include_directories(torus_verilator PUBLIC .)
target_link_libraries(torus_verilator
  PUBLIC torus_common torus_tools
  PRIVATE torus_settings torus_work ${CMAKE_DL_LIBS})

torus_share(verilator shim.cpp shim.h shim_coverage.h shim_scopes.h plugin_api.h plugin.mk)
foreach(header hardware.h pins.h)
  configure_file(${PROJECT_SOURCE_DIR}/model/common/${header} ${TORUS_SHARE}/verilator COPYONLY)
endforeach()

# Without Verilator the model still builds and runs. The step is quick when nothing has changed.
find_program(VERILATOR verilator)
if(VERILATOR)
  add_executable(torus_install_default install_default.c)
  target_link_libraries(torus_install_default PRIVATE torus_verilator torus_settings)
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
  target_link_libraries(torus_shim_check PRIVATE torus_common)
  target_include_directories(torus_shim_check SYSTEM PRIVATE
    ${CMAKE_CURRENT_BINARY_DIR}/small ${VERILATOR_ROOT}/include ${VERILATOR_ROOT}/include/vltstd)
endif()
