add_library(torus_dump STATIC
  dump_diff.c dumped_node.c input_groups.c node_signals.c readings.c replay.c scopes.c source.c vcd.c)
target_link_libraries(torus_dump PUBLIC torus_monitor PkgConfig::ZSTD)
