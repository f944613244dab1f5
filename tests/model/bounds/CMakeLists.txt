torus_test(bound torus_ideal_network)
