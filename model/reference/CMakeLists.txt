add_library(torus_reference STATIC
  age.c allocation.c explain.c guard.c header.c injection.c input.c link_receiver.c link_sender.c
  output.c queue.c reference.c register_file.c routing.c switch.c vc_policy.c violations.c)
target_link_libraries(torus_reference PUBLIC torus_settings)
