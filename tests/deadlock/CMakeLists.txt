add_library(torus_deadlock_search STATIC
  table.c problem.c steps.c parts.c kinds.c queues.c search.c report.c)
target_link_libraries(torus_deadlock_search PUBLIC torus_settings PRIVATE torus_router)

add_executable(find_deadlock find_deadlock.c)
target_link_libraries(find_deadlock PRIVATE torus_deadlock_search)

torus_test(deadlock_search torus_deadlock_search)

add_custom_target(deadlock-search
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/larger $<TARGET_FILE:find_deadlock> USES_TERMINAL VERBATIM)
