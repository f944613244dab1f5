add_executable(soak_lockstep soak_lockstep.c)
target_link_libraries(soak_lockstep PRIVATE torus_program torus_reference_driver torus_side_by_side)
add_executable(soak_faults soak_faults.c)
target_link_libraries(soak_faults PRIVATE torus_fault_sets)
add_executable(soak_export soak_export.c)
target_link_libraries(soak_export PRIVATE torus_ip_folder)

set(scratch ${PROJECT_BINARY_DIR}/scratch/soak)
file(MAKE_DIRECTORY ${scratch})
add_custom_target(soak
  COMMAND ${CMAKE_COMMAND} -E env XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache
          $<TARGET_FILE:soak_lockstep>
  COMMAND soak_faults
  COMMAND ${CMAKE_COMMAND} -E env XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache
          $<TARGET_FILE:soak_export>
  WORKING_DIRECTORY ${scratch} USES_TERMINAL VERBATIM)
add_dependencies(soak soak_lockstep soak_faults soak_export torus_default_plugin)
