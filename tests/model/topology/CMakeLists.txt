add_library(torus_topology_runs STATIC topology_runs.c)
target_link_libraries(torus_topology_runs PUBLIC torus_fixtures torus_sim)

foreach(name topology_bound topology_commands topology_dragonfly topology_facts topology_overload
             topology_timing)
  torus_test(${name} torus_program torus_topology_runs)
endforeach()
