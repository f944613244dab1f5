add_library(torus_model_rig STATIC rig.c)
target_link_libraries(torus_model_rig PUBLIC torus_router torus_test_support)

foreach(name model_arbitration model_deadlocks model_deposit model_errors model_explain model_guard
             model_headers model_link model_policies model_properties model_timers model_timing model_variants)
  torus_test(${name} torus_model_rig)
endforeach()
