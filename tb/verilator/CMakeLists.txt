add_library(torus_verilator STATIC compile.c plugin.c rtl_network.c)
target_include_directories(torus_verilator PUBLIC .)
target_link_libraries(torus_verilator
  PUBLIC torus_common torus_tools
  PRIVATE torus_settings ${CMAKE_DL_LIBS})

torus_share(verilator shim.cpp shim.h plugin_api.h)
foreach(header hardware.h pins.h)
  configure_file(${PROJECT_SOURCE_DIR}/model/common/${header} ${TORUS_SHARE}/verilator COPYONLY)
endforeach()

# Without Verilator the model still builds and runs. The step is quick when nothing has changed.
find_program(VERILATOR verilator)
if(VERILATOR)
  add_executable(torus_install_default install_default.c)
  target_link_libraries(torus_install_default PRIVATE torus_verilator torus_settings)
  set_target_properties(torus_install_default PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
  add_custom_target(torus_default_plugin ALL torus_install_default)
endif()
