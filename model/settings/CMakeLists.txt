add_library(torus_settings STATIC
  algorithm.c config.c conflicts.c faults.c file.c hardware.c link_limit.c map_name.c outputs.c
  resolve.c rtl_parameters.c table.c timing.c topologies.c topology_conflicts.c values.c write.c)
target_link_libraries(torus_settings PUBLIC
  torus_topology PkgConfig::INIH)
