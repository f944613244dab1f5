add_library(torus_ip_folder STATIC ip_folder.c own_bench.c)
target_link_libraries(torus_ip_folder PUBLIC torus_program)

foreach(name export_cocotb export_folder export_frames export_tools)
  torus_test(${name} torus_ip_folder)
endforeach()
torus_test(export_boot torus_ip_folder torus_export)
torus_test(export_checker torus_ip_folder torus_bench_dump)
set_tests_properties(export_cocotb PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped, as")
