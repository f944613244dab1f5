add_library(torus_topology STATIC
  catalog.c embed.c numbering.c topology.c
  bus.c complete.c crossbar.c cube.c dragonfly.c fattree.c flatfly.c kns.c multistage.c oft.c
  star.c tree.c)
target_include_directories(torus_topology PUBLIC .)
# A topology is the value of a setting, and is read with the settings' words.
target_link_libraries(torus_topology PUBLIC torus_common PRIVATE torus_settings m)
