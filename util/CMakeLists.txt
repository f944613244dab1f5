add_library(torus_util STATIC
  arena.c bytes.c cache.c cleanup.c fail.c files.c histogram.c lines.c
  programs.c rtl_sources.c utf8.c words.c)
target_link_libraries(torus_util PUBLIC
  PkgConfig::JANSSON ZLIB::ZLIB ${CMAKE_DL_LIBS} m)
