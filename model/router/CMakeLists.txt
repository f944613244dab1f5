add_library(torus_router STATIC
  boot.c choose.c classify.c crossing.c explain.c explain_route.c framer.c grant.c guard.c
  header_check.c history.c inject.c inspect.c link.c link_receiver.c link_sender.c link_statistics.c
  long_links.c model.c network.c packet_trace.c receive.c render.c rules.c start.c wheel.c)
target_link_libraries(torus_router PUBLIC
  torus_hosts)
