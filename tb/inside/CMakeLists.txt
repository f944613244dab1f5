add_library(torus_inside STATIC inside.c links.c path.c picture.c throughput.c timeline.c)
target_include_directories(torus_inside PUBLIC .)
target_link_libraries(torus_inside PUBLIC torus_router torus_settings torus_tools PRIVATE torus_plot m)
