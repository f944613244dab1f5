add_library(torus_hosts STATIC
  application_deadlock.c assembly.c checkpoint.c figures.c flow_sources.c host.c player.c
  posting.c restart.c statistics.c totals.c workload.c)
target_link_libraries(torus_hosts PUBLIC
  torus_bounds)
