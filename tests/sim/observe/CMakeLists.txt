torus_test(observation torus_program torus_sim)
