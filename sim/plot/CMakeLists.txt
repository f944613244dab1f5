add_library(torus_plot STATIC plot.c)
target_link_libraries(torus_plot PUBLIC torus_util)
torus_share(plots begin.gp curves.gp front.gp run.gp)
