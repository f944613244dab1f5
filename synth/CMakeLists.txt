add_library(torus_synth STATIC complaint.c figures.c flow.c report.c synth.c)
target_include_directories(torus_synth PUBLIC .)
target_link_libraries(torus_synth
  PUBLIC torus_common
  PRIVATE torus_settings torus_tools PkgConfig::JANSSON)

set(scripts abc.constr asic.ys check.ys elaborate.ys gates.ys generic.ys netlist.ys timing.tcl)
torus_share(synth ${scripts})
list(JOIN scripts "\",\"" quoted_scripts)
target_compile_definitions(torus_synth PRIVATE SYNTH_SCRIPTS="${quoted_scripts}")
