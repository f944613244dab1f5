add_library(torus_sweep STATIC
  area.c axes.c batches.c cases.c curve.c picture.c point.c store.c sweep.c table.c)
target_link_libraries(torus_sweep PUBLIC
  torus_sim torus_synth)
