# What the private headers here need.
add_library(torus_parts INTERFACE)
target_include_directories(torus_parts INTERFACE .)
target_link_libraries(torus_parts
  INTERFACE torus_check torus_graph torus_inside torus_ranks torus_router torus_verilator)

# The library's code. The program has a copy of it, and so runs wherever it is put.
add_library(torus_sim STATIC
  answers.c bench.c crew.c evidence.c failure.c hosts.c messages.c mismatch.c part.c questions.c
  rest.c results.c router.c run.c setup.c sim.c graph_run.c)
target_include_directories(torus_sim PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(torus_sim
  PRIVATE torus_parts torus_record torus_settings PkgConfig::JANSSON OpenMP::OpenMP_C)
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
