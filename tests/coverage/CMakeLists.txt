torus_test(coverage torus_program)

add_executable(cover_alone cover_alone.c)
target_link_libraries(cover_alone PRIVATE torus_one_router torus_settings)
