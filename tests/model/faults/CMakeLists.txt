torus_test(detours torus_ideal_network)
torus_test(noise torus_ideal_network)
