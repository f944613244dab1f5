add_library(torus_record STATIC diff.c format.c playback.c record.c signals.c)
target_link_libraries(torus_record PUBLIC torus_settings PkgConfig::ZSTD)
