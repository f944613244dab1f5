add_library(torus_check STATIC
  checkers.c finding.c frame_monitor.c history.c link_monitor.c progress.c scoreboard.c stream.c
  tracking.c waits.c waits_report.c)
target_link_libraries(torus_check PUBLIC
  torus_hosts)
