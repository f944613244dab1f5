add_library(torus_common STATIC fail.c geometry.c packet.c registers.c
  crc.c policy.c wiring.c)
target_include_directories(torus_common PUBLIC . ${PROJECT_SOURCE_DIR}/include)
