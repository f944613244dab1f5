torus_test(parts torus_program torus_hosts)
if(TARGET torus_mpi)
  torus_test(ranks torus_program)
endif()
