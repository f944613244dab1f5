add_library(torus_work STATIC
  bound.c histogram.c pattern.c random.c source.c spoil.c statistics.c trace.c trace_csv.c
  workload.c noise.c)
target_include_directories(torus_work PUBLIC .)
target_link_libraries(torus_work PUBLIC torus_common PRIVATE torus_settings ${CSV_LIBRARY} m)
