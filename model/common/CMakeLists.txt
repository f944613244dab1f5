add_library(torus_common STATIC
  calendar.c crc.c geometry.c packet.c places.c policy.c ports.c random.c registers.c wiring.c)
target_link_libraries(torus_common PUBLIC
  torus_util)
