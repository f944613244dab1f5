# Constraints for torus_axis_node as the top module. Set the two periods, in ns.
# With OneClock 1, keep only the first clock, and put it on both ports.
set network_period 5.0
set host_period 5.0

create_clock -name network -period $network_period [get_ports clk_i]
create_clock -name host -period $host_period [get_ports aclk]

# Every path between the clocks is a Gray count, a toggle or a level on its way to a synchronizer, a
# word that stands still until one of those has crossed, or the asynchronous reset in u_host_reset.
# None may take longer than a cycle of the faster clock. Do not declare the clocks asynchronous, or
# the paths false: that would override this bound.
set bound [expr {min($network_period, $host_period)}]
foreach {from to} {network host host network} {
    set_max_delay $bound -ignore_clock_latency -from [get_clocks $from] -to [get_clocks $to]
    set_false_path -hold -from [get_clocks $from] -to [get_clocks $to]
}
