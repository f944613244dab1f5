add_library(torus_program STATIC program.c)
target_include_directories(torus_program PUBLIC ../tools)
target_link_libraries(torus_program PUBLIC torus_tools_fixtures)
target_compile_definitions(torus_program PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(torus_program torus_cli)

foreach(name arguments runs docs)
  torus_test(cli_${name} torus_program)
endforeach()
