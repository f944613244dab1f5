add_library(torus_work STATIC
  agenda.c assembly.c collectives.c goal.c goal_words.c map_file.c matching.c placement.c player.c
  schedule.c standstill.c
  address.c bound.c census.c damage.c detour.c figures.c histogram.c mail.c noise.c pattern.c
  plan.c random.c relay.c source.c spoil.c statistics.c trace.c trace_csv.c workload.c
  topology_bound.c)
target_include_directories(torus_work PUBLIC .)
target_link_libraries(torus_work PUBLIC torus_common PRIVATE torus_settings ${CSV_LIBRARY} m)
