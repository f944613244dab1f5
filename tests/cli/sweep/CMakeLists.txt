torus_test(sweep torus_program torus_stub)
torus_test(batches torus_sweep)
