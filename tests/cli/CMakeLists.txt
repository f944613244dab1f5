foreach(name arguments runs docs)
  torus_test(cli_${name} torus_program)
endforeach()
