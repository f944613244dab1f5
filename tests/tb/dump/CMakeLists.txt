add_library(torus_bench_dump STATIC bench_dump.c)
target_link_libraries(torus_bench_dump PUBLIC torus_bfm torus_dump torus_program)

torus_test(dump_files torus_bench_dump)
torus_test(dump_verdicts torus_bench_dump)
