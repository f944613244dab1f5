torus_test(files torus_fixtures)
torus_test(rtl_sources torus_fixtures)
torus_add_run(check_includes ${CMAKE_CURRENT_SOURCE_DIR}/check_includes ${CMAKE_COMMAND})
