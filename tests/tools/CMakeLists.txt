torus_test(files torus_fixtures)
torus_test(rtl_sources torus_fixtures)
torus_test(signals torus_fixtures torus_record)
torus_test(recordings torus_fixtures torus_record PkgConfig::ZSTD)

add_library(torus_stand_in STATIC stand_in.c)
target_link_libraries(torus_stand_in PUBLIC torus_fixtures torus_synth)
torus_test(synth torus_stand_in)
torus_test(synth_inputs torus_stand_in ZLIB::ZLIB)
torus_test(synth_router torus_fixtures torus_synth)

if(TORUS_SYSTEMC)
  add_executable(test_systemc test_systemc.cpp)
  target_compile_options(test_systemc PRIVATE -O0)
  target_link_libraries(test_systemc PRIVATE torus_fixtures torus_systemc torus_router)
  # SystemC elaborates once in a process, so each case is a run of its own.
  add_test(NAME systemc_overload COMMAND test_systemc "dims=3x2x2m load=2 priority_share=10")
  add_test(NAME systemc_slow_hosts
           COMMAND test_systemc "dims=5x1x1 load=1.5 routing=mixed sender_duty=70 receiver_duty=40")
endif()
