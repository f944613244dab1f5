add_library(torus_check STATIC checkers.c finding.c history.c frame_monitor.c link_monitor.c progress.c scoreboard.c stream.c
                               tracking.c waits.c waits_report.c)
target_include_directories(torus_check PUBLIC .)
target_link_libraries(torus_check PUBLIC torus_common torus_work)
