add_library(torus_topology STATIC
  bus.c catalog.c complete.c crossbar.c cube.c dragonfly.c embed.c fattree.c flatfly.c kns.c
  multistage.c oft.c star.c topology.c tree.c)
target_link_libraries(torus_topology PUBLIC
  torus_common)
