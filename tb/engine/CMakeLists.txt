add_library(torus_engine STATIC rtl_network.c waveform_file.c)
target_link_libraries(torus_engine PUBLIC torus_faults)
