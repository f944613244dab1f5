torus_test(router_pins torus_program torus_verilator)

add_library(torus_pair STATIC pair.c)
target_include_directories(torus_pair PUBLIC .)
target_link_libraries(torus_pair PUBLIC torus_surroundings torus_router torus_verilator)

add_library(torus_side_by_side STATIC side_by_side.c)
target_link_libraries(torus_side_by_side PUBLIC torus_fixtures torus_pair torus_record)
torus_test(lone_lockstep torus_side_by_side)
