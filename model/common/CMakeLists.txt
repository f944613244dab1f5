add_library(torus_common STATIC
  bytes.c crc.c fail.c geometry.c packet.c policy.c registers.c wiring.c)
target_include_directories(torus_common PUBLIC . ${PROJECT_SOURCE_DIR}/include)
