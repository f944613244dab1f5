add_library(torus_lanes STATIC
  block.c engine.c kernel.c netlist.c program.c rams.c share.c waveform.c)
target_link_libraries(torus_lanes PUBLIC torus_settings)

# Without link-time optimization, which would mix the instruction sets.
function(add_kernel name lanes)
  add_library(torus_${name}_kernel OBJECT kernel_loops.c)
  target_compile_definitions(torus_${name}_kernel PRIVATE KERNEL=${name}_kernel LANES=${lanes})
  target_compile_options(torus_${name}_kernel PRIVATE -O2 -fno-lto ${ARGN})
  target_sources(torus_lanes PRIVATE $<TARGET_OBJECTS:torus_${name}_kernel>)
endfunction()

add_kernel(portable 128)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_kernel(avx2 256 -mavx2)
  add_kernel(avx512 512 -mavx512bw)
endif()
