add_library(torus_bounds STATIC bound.c collective_bound.c demand.c load_meter.c topology_bound.c)
target_link_libraries(torus_bounds PUBLIC torus_traffic)
