add_library(torus_judge STATIC judge.c)
target_link_libraries(torus_judge PUBLIC torus_program torus_sim)

foreach(name checkers deadlock_reports frame_checkers option_checkers)
  torus_test(${name} torus_judge)
endforeach()
