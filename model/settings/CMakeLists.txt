add_library(torus_settings STATIC
  config.c conflicts.c faults.c file.c lines.c map_name.c outputs.c resolve.c
  table.c timing.c values.c words.c write.c
  rival_conflicts.c rivals.c)
target_include_directories(torus_settings PUBLIC .)
target_link_libraries(torus_settings PUBLIC torus_common torus_topology PkgConfig::JANSSON
                                     PRIVATE PkgConfig::INIH m)
