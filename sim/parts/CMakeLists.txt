add_library(torus_parts STATIC
  mismatch.c part.c parts.c request.c setup.c waveform.c worker_pool.c)
target_link_libraries(torus_parts PUBLIC
  torus_bench torus_lanes torus_node_bench torus_observe torus_ranks torus_verilator
  OpenMP::OpenMP_C)
