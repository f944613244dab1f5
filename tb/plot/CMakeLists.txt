add_library(torus_plot STATIC plot.c)
target_include_directories(torus_plot PUBLIC .)
target_link_libraries(torus_plot PUBLIC torus_tools PRIVATE torus_settings)
torus_share(plots begin.gp curves.gp front.gp run.gp)
