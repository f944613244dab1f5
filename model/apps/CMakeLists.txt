add_library(torus_apps STATIC
  bucket.c built_in.c csv_table.c doubling.c event_queue.c flows.c goal.c goal_words.c map_file.c
  matching.c placement.c ring_shares.c schedule.c trace.c)
target_link_libraries(torus_apps PUBLIC
  torus_faults torus_settings ${CSV_LIBRARY})
