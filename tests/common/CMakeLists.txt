torus_test(packet torus_common)
torus_test(geometry torus_common)
torus_test(boot_registers torus_common)
