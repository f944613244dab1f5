# Constraints for torus_axis_node as the top module. Set the two periods, and the time that a
# signal spends outside, in ns. With OneClock 1, keep only the first clock, and use it for all ports.
set network_period 5.0
set host_period 5.0
set outside 1.0

create_clock -name network -period $network_period [get_ports clk_i]
create_clock -name host -period $host_period [get_ports aclk]

set_input_delay -clock network $outside [get_ports {rst_i place_i* link_*_i*}]
set_output_delay -clock network $outside [get_ports link_*_o*]
set_input_delay -clock host $outside [get_ports {
    aresetn s_axis_tdata* s_axis_tkeep* s_axis_tlast* s_axis_tdest* s_axis_tvalid* m_axis_tready*
    s_apb_psel s_apb_penable s_apb_pwrite s_apb_paddr* s_apb_pwdata*}]
set_output_delay -clock host $outside [get_ports {
    s_axis_tready* m_axis_tdata* m_axis_tkeep* m_axis_tlast* m_axis_tuser* m_axis_tid* m_axis_tvalid*
    s_apb_prdata* s_apb_pready s_apb_pslverr irq_o}]

# Every path between the clocks is a Gray count, a toggle or a level on its way to a synchronizer, a
# word that stands still until one of those has crossed, or the asynchronous reset in u_host_reset.
# None may take longer than a cycle of the clock that takes it. Do not declare the clocks
# asynchronous, or the paths false: that would override these bounds.
foreach {from to bound} [list network host $host_period host network $network_period] {
    set_max_delay $bound -ignore_clock_latency -from [get_clocks $from] -to [get_clocks $to]
    set_false_path -hold -from [get_clocks $from] -to [get_clocks $to]
}

# A change of a Gray count must also arrive before the next is made. Adapt the patterns if your tool
# renames registers.
set_max_delay [expr {min($network_period, $host_period)}] -ignore_clock_latency \
    -from [get_cells -hierarchical {*pushed_q* *popped_q*}] -to [get_cells -hierarchical *first_q*]
