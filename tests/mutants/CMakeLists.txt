add_executable(catch_mutants alone.c catch_mutants.c counting.c networks.c)
target_link_libraries(catch_mutants PRIVATE torus_sim)
