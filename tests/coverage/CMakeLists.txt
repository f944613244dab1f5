torus_test(coverage torus_program)
