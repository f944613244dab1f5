add_library(torus_faults STATIC detour.c fault_map.c noise.c slab.c)
target_link_libraries(torus_faults PUBLIC torus_common)
