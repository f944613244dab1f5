foreach(name plugins user_rtl)
  torus_test(${name} torus_program torus_verilator)
endforeach()
