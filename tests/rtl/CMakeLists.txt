add_library(torus_one_router STATIC one_router.c)
target_link_libraries(torus_one_router PUBLIC torus_node_bench torus_verilator)

add_library(torus_side_by_side STATIC side_by_side.c)
target_link_libraries(torus_side_by_side PUBLIC torus_fixtures torus_one_router)

foreach(name lockstep_hardware lockstep_reliable lockstep_shapes reference_lockstep router_pins
             throughput)
  torus_test(${name} torus_program torus_side_by_side)
endforeach()

# These compile routers, so they go first and the quick ones fill the gaps.
set_tests_properties(lockstep_hardware lockstep_reliable PROPERTIES COST 300)
