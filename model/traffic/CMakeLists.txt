add_library(torus_traffic STATIC
  address.c corrupt.c first_hop.c message_queue.c outbox.c pattern.c plan.c relay.c source.c)
target_link_libraries(torus_traffic PUBLIC
  torus_apps)
