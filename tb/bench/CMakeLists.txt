add_library(torus_bench STATIC bench.c hosts.c)
target_link_libraries(torus_bench PUBLIC torus_check torus_engine torus_router)
