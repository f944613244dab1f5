add_library(torus_ideal_network STATIC ideal_network.c)
target_link_libraries(torus_ideal_network PUBLIC torus_fixtures torus_work)

foreach(name patterns sources queues deposit hot_spot detours noise statistics bound trace
             settings settings_files)
  torus_test(${name} torus_ideal_network)
endforeach()
target_compile_definitions(test_settings PRIVATE
  SETTINGS_PAGE="${PROJECT_SOURCE_DIR}/docs/settings.md")
