add_library(torus_record STATIC diff.c format.c playback.c ports.c record.c signals.c)
target_include_directories(torus_record PUBLIC .)
target_link_libraries(torus_record
  PUBLIC torus_common
  PRIVATE torus_settings torus_tools PkgConfig::JANSSON PkgConfig::ZSTD)
