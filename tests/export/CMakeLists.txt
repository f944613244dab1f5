add_library(torus_ip_folder STATIC ip_folder.c)
target_link_libraries(torus_ip_folder PUBLIC torus_program)
target_include_directories(torus_ip_folder PUBLIC .)

foreach(name boot folder tools)
  torus_test(export_${name} torus_ip_folder)
endforeach()
