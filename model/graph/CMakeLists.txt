add_library(torus_graph STATIC
  arbitrate.c audit.c build.c circuit.c graph.c hosts.c move.c steer.c)
target_include_directories(torus_graph PUBLIC .)
# Of the router's model it uses only the calendar, and the arena that this lives in.
target_link_libraries(torus_graph PUBLIC torus_topology torus_work torus_router
                                  PRIVATE torus_settings)
