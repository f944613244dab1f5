add_library(torus STATIC bench.c evidence.c failure.c hosts.c rest.c results.c run.c sim.c)
target_include_directories(torus PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(torus PRIVATE torus_check torus_record torus_router torus_settings
                                    torus_verilator torus_flow PkgConfig::JANSSON)
