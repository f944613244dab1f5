add_library(torus_work STATIC
  address.c bound.c census.c damage.c detour.c figures.c histogram.c mail.c noise.c pattern.c
  plan.c random.c relay.c source.c spoil.c statistics.c trace.c trace_csv.c workload.c
  topology_bound.c)
target_include_directories(torus_work PUBLIC .)
target_link_libraries(torus_work PUBLIC torus_common PRIVATE torus_settings ${CSV_LIBRARY} m)
