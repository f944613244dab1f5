add_library(torus_bfm STATIC
  bfm.c bfm_direct_link.c bfm_packets.c bfm_registers.c bfm_reliable_link.c)
target_link_libraries(torus_bfm PUBLIC torus_common)

add_library(torus_node_bench STATIC node_bench.c node_report.c)
target_link_libraries(torus_node_bench PUBLIC torus_bfm torus_monitor)
