add_library(torus_router STATIC
  arena.c calendar.c wheel.c
  rules.c boot.c network.c crossing.c header_check.c admit.c
  inject.c choose.c grant.c start.c receive.c guard.c
  link.c link_sender.c link_receiver.c
  render.c framer.c history.c explain.c explain_route.c inspect.c model.c survey.c trail.c
  lone.c lone_bus.c lone_inputs.c lone_outputs.c)
target_include_directories(torus_router PUBLIC .)
target_link_libraries(torus_router PUBLIC torus_common torus_work)
