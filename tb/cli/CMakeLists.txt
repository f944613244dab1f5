# `sim` and `cosim` see the library's public headers, and no other part.
add_library(torus_runs STATIC interrupt.c progress.c report.c report_inside.c run.c)
target_include_directories(torus_runs PUBLIC . ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(torus_runs PRIVATE PkgConfig::JANSSON m)

add_library(torus_commands STATIC
  arguments.c commands.c coverage_report.c draws.c help.c route.c seeds.c sweep_command.c walk.c
  drawing.c topo.c)
target_link_libraries(torus_commands
  PUBLIC torus_runs torus_settings
  PRIVATE torus_export torus_sim torus_record torus_sweep torus_synth torus_tools torus_verilator torus_work
          OpenMP::OpenMP_C m)

add_executable(torus_cli launch.c main.c)
add_executable(torus::cli ALIAS torus_cli)
set_target_properties(torus_cli PROPERTIES OUTPUT_NAME torus EXPORT_NAME cli TORUS_WHOLE ON)
target_link_libraries(torus_cli PRIVATE torus_commands torus_parts torus_sim)

add_executable(torus_write_manuals completion.c man_page.c write_manuals.c)
target_link_libraries(torus_write_manuals PRIVATE torus_commands torus_tools)
set_target_properties(torus_write_manuals PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${TORUS_LIBEXEC})
add_custom_command(TARGET torus_write_manuals POST_BUILD COMMAND torus_write_manuals)
