foreach(name collectives contributions flows goal placement trace)
  torus_test(${name} torus_ideal_network torus_program torus_sim)
endforeach()
