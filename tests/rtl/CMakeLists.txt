torus_test(router_pins torus_program torus_verilator)

add_library(torus_side_by_side STATIC side_by_side.c surroundings.c)
target_include_directories(torus_side_by_side PUBLIC .)
target_link_libraries(torus_side_by_side
  PUBLIC torus_fixtures torus_record torus_router torus_verilator)
torus_test(lone_lockstep torus_side_by_side)
