add_library(torus_rival_runs STATIC rival_runs.c)
target_link_libraries(torus_rival_runs PUBLIC torus_fixtures torus_sim torus_parts torus_record)

torus_test(topology_facts torus_fixtures)
foreach(name timing overload bound dragonfly)
  torus_test(topology_${name} torus_rival_runs)
endforeach()
torus_test(topology_commands torus_program)
