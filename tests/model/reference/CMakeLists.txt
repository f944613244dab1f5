add_library(torus_reference_driver STATIC driver.c network.c)
target_link_libraries(torus_reference_driver PUBLIC
  torus_fixtures torus_record torus_reference torus_router)

foreach(name reference_explain reference_link reference_network reference_pins reference_variants)
  torus_test(${name} torus_reference_driver torus_bfm)
endforeach()
