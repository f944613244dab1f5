add_library(torus_test_support INTERFACE)
target_include_directories(torus_test_support INTERFACE .)
target_link_libraries(torus_test_support INTERFACE PkgConfig::CMOCKA m)
