add_library(torus_stub STATIC stub.c)
target_link_libraries(torus_stub PUBLIC torus_fixtures torus_synth)

foreach(name synth synth_inputs synth_layout synth_rams synth_router tool_output)
  torus_test(${name} torus_stub torus_export)
endforeach()
