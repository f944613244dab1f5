# The library's code. The program has a copy of it, and so runs wherever it is put.
add_library(torus_sim STATIC
  cover_points.c evidence.c failure.c graph_run.c job.c messages.c qualify.c qualify_plan.c
  rest.c results.c router.c run.c scenario.c sim.c trial.c)
target_link_libraries(torus_sim PUBLIC
  torus_graph torus_parts)
add_dependencies(torus_sim torus_netlist)

add_library(torus SHARED $<TARGET_OBJECTS:torus_sim> $<TARGET_OBJECTS:torus_settings>)
add_library(torus::torus ALIAS torus)
target_include_directories(torus PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(torus PRIVATE torus_sim)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/libtorus.map)
target_link_options(torus PRIVATE -Wl,--version-script=${exports})
set_target_properties(torus PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${exports} TORUS_WHOLE ON)
