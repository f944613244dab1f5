add_library(torus_graph STATIC
  arbitrate.c audit.c build.c circuit.c graph.c hosts.c move.c steer.c)
target_link_libraries(torus_graph PUBLIC
  torus_hosts)
