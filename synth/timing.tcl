# The shortest clock period of timing.v. Run it in its folder: sta -exit timing.tcl

# all_inputs and all_outputs lose the RAMs' pins, whose names have an index in the middle.
proc data_pins {direction} {
  set pins {}
  set iterator [[sta::top_instance] pin_iterator]
  while {[$iterator has_next]} {
    set pin [$iterator next]
    if {[sta::pin_direction $pin] eq $direction && ![regexp {(^|\.)clk_i$} [get_full_name $pin]]} {
      lappend pins $pin
    }
  }
  $iterator finish
  return $pins
}

# One procedure, since OpenSTA goes on after a command that fails, and would time too few paths.
proc find_period {} {
  if {![read_liberty cells.lib] || ![read_verilog timing.v] || ![link_design torus_node]} {
    error "cannot load the netlist"
  }
  set_cmd_units -time ns
  set trial_ns 10
  create_clock -name clock -period $trial_ns [get_ports clk_i]
  set_input_delay -clock clock 0 [data_pins input]
  set_output_delay -clock clock 0 [data_pins output]
  report_checks -digits 3

  set path [lindex [find_timing_paths] 0]
  puts [format "period_ns: %.3f" [expr {$trial_ns - [$path slack] * 1e9}]]
}

find_period
