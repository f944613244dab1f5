# The shortest clock period of netlist.v. Run it in its folder: sta -exit timing.tcl

if {![info exists ram_library]} {
  set ram_library rams.lib
}

proc count_flip_flops {registers} {
  set count 0
  foreach register $registers {
    incr count [expr {![string match torus_ram_* [get_property $register ref_name]]}]
  }
  return $count
}

# Of the worst path that starts on this edge of the clock; empty if there is none.
proc slack_ns {edge} {
  set path [lindex [find_timing_paths -${edge}_from [get_clocks clock]] 0]
  return [expr {$path eq "" ? "" : [$path slack] * 1e9}]
}

# One procedure, since OpenSTA goes on after a command that fails, and would time too few paths.
proc find_period {} {
  if {![read_liberty cells.lib] || ![read_liberty $::ram_library] || ![read_verilog netlist.v] ||
      ![link_design torus_node]} {
    error "cannot load the netlist"
  }
  set_cmd_units -time ns
  set trial_ns 10
  set clock [get_ports clk_i]
  create_clock -name clock -period $trial_ns $clock
  set others [expr {[count_flip_flops [all_registers]] -
                    [count_flip_flops [all_registers -rise_clock clock]]}]
  if {$others > 0} {
    error "$others registers are not on the rising edge of clk_i"
  }
  set_input_delay -clock clock 0 [lsearch -all -inline -not -exact [all_inputs] [lindex $clock 0]]
  set_output_delay -clock clock 0 [all_outputs]
  set period_ns [expr {$trial_ns - [slack_ns rise]}]
  set edge rise

  # Some RAM macros give their data on the falling edge, which leaves them half of the period.
  set slack [slack_ns fall]
  if {$slack ne "" && $trial_ns - 2 * $slack > $period_ns} {
    set period_ns [expr {$trial_ns - 2 * $slack}]
    set edge fall
    create_clock -name clock -period $period_ns $clock
  }
  report_checks -${edge}_from [get_clocks clock] -digits 3
  puts [format "period_ns: %.3f" $period_ns]
}

if {[catch find_period why]} {
  puts "Error: $why"
}
