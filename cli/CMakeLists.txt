# `sim` and `cosim` link against the library's public functions, and no other part.
add_library(torus_runs STATIC
  interrupt.c progress.c report.c report_observed.c run.c verdict.c)
target_link_libraries(torus_runs PUBLIC
  PkgConfig::JANSSON m)

add_library(torus_commands STATIC
  arguments.c commands.c coverage_report.c drawing.c help.c route.c seeds.c sweep_command.c topo.c)
target_link_libraries(torus_commands PUBLIC
  torus_dump torus_export torus_runs torus_sweep)

add_executable(torus_cli launch.c main.c signals.c)
add_executable(torus::cli ALIAS torus_cli)
set_target_properties(torus_cli PROPERTIES OUTPUT_NAME torus EXPORT_NAME cli TORUS_WHOLE ON)
target_link_libraries(torus_cli PRIVATE torus_commands)
add_dependencies(torus_cli torus_checker_libraries)

add_executable(torus_write_manuals completion.c man_page.c write_manuals.c)
target_link_libraries(torus_write_manuals PRIVATE torus_commands)
set_target_properties(torus_write_manuals PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${TORUS_LIBEXEC})
add_custom_command(TARGET torus_write_manuals POST_BUILD COMMAND torus_write_manuals)
