foreach(name collectives goal placement trace)
  torus_test(${name} torus_ideal_network torus_program torus_sim)
endforeach()
