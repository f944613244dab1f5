add_library(torus_tools STATIC files.c programs.c rtl_sources.c)
target_include_directories(torus_tools PUBLIC .)
target_link_libraries(torus_tools PUBLIC torus_common PRIVATE torus_settings ZLIB::ZLIB ${CMAKE_DL_LIBS})
