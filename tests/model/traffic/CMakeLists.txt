foreach(name deposit hot_spot patterns queues sources)
  torus_test(${name} torus_ideal_network)
endforeach()
