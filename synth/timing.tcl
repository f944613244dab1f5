# The shortest clock period of netlist.v. Run it in its folder: sta -exit timing.tcl

# One procedure, since OpenSTA goes on after a command that fails, and would time too few paths.
proc find_period {} {
  if {![read_liberty cells.lib] || ![read_liberty rams.lib] || ![read_verilog netlist.v] ||
      ![link_design torus_node]} {
    error "cannot load the netlist"
  }
  set_cmd_units -time ns
  set trial_ns 10
  set clock [get_ports clk_i]
  create_clock -name clock -period $trial_ns $clock
  set others [expr {[llength [all_registers]] - [llength [all_registers -rise_clock clock]]}]
  if {$others > 0} {
    error "$others registers are not on the rising edge of clk_i"
  }
  set_input_delay -clock clock 0 [lsearch -all -inline -not -exact [all_inputs] [lindex $clock 0]]
  set_output_delay -clock clock 0 [all_outputs]
  report_checks -digits 3

  set path [lindex [find_timing_paths] 0]
  puts [format "period_ns: %.3f" [expr {$trial_ns - [$path slack] * 1e9}]]
}

if {[catch find_period why]} {
  puts "Error: $why"
}
