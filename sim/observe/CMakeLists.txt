add_library(torus_observe STATIC
  links.c observation.c path.c picture.c throughput.c timeline.c)
target_link_libraries(torus_observe PUBLIC
  torus_plot torus_router)
