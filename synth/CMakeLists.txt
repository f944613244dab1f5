# From RTL to a netlist, which co-simulation needs too.
add_library(torus_flow STATIC
  cells.c circuit.c complaint.c design.c flow.c flow_library.c liberty.c liberty_function.c
  liberty_syntax.c liberty_table.c liberty_write.c rams.c verilog.c)
target_link_libraries(torus_flow PUBLIC torus_settings)

set(scripts asic.ys check.ys ecp5.ys elaborate.ys flatten.ys gates.ys generic.ys ice40.ys
            interface.ys logic_timing.tcl models.ys netlist.ys plain.ys simulate.ys timing.tcl
            wrap.ys xilinx.ys)
torus_share(synth ${scripts})
list(JOIN scripts "\",\"" quoted_scripts)

# From a netlist to the report.
add_library(torus_synth STATIC
  interface.c layout.c layout_path.c macros.c origins.c period.c ram_estimate.c ram_tiling.c
  ram_timing.c report.c signatures.c size.c synth.c totals.c work_folder.c wrapper.c)
target_link_libraries(torus_synth PUBLIC torus_flow)

foreach(library torus_flow torus_synth)
  target_compile_definitions(${library} PRIVATE SYNTH_SCRIPTS="${quoted_scripts}")
endforeach()
