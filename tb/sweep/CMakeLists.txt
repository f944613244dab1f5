add_library(torus_sweep STATIC
  area.c axes.c batches.c cases.c curve.c picture.c point.c store.c sweep.c table.c)
target_include_directories(torus_sweep PUBLIC .)
target_link_libraries(torus_sweep
  PUBLIC torus_settings
  PRIVATE torus_plot torus_sim torus_synth OpenMP::OpenMP_C ${CSV_LIBRARY} m)
