add_executable(torus_cli
  arguments.c commands.c help.c main.c progress.c report.c route.c run.c walk.c)
set_target_properties(torus_cli PROPERTIES OUTPUT_NAME torus)
target_link_libraries(torus_cli
  PRIVATE torus torus_record torus_settings torus_synth torus_tools torus_work PkgConfig::JANSSON m)
