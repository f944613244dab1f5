foreach(name boot_registers crc geometry packet policy)
  torus_test(${name} torus_fixtures)
endforeach()
