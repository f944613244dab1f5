add_library(torus_test_support INTERFACE)
target_link_libraries(torus_test_support INTERFACE PkgConfig::CMOCKA m)

add_library(torus_fixtures STATIC fixtures.c)
target_link_libraries(torus_fixtures PUBLIC torus_test_support torus_settings)
target_compile_definitions(torus_fixtures PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

add_library(torus_program STATIC program.c runs.c)
target_link_libraries(torus_program PUBLIC torus_fixtures)
add_dependencies(torus_program torus_cli)

add_library(torus_ideal_network STATIC ideal_network.c)
target_link_libraries(torus_ideal_network PUBLIC torus_fixtures torus_hosts)
