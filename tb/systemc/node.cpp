#include "node.h"

namespace torus
{

node::node(const sc_core::sc_module_name &name, sc_core::sc_clock &clock) : sc_module(name)
{
    router.clk_i(clock);
    router.rst_i(reset);
    router.link_valid_i(link_in.valid);
    router.link_data_i(link_in.data);
    router.link_refund_i(link_in.refund);
    router.link_guard_i(link_in.guard);
    router.link_start_i(link_in.start);
    router.link_valid_o(link_out.valid);
    router.link_data_o(link_out.data);
    router.link_refund_o(link_out.refund);
    router.link_guard_o(link_out.guard);
    router.link_start_o(link_out.start);
    router.inject_valid_i(inject_valid);
    router.inject_data_i(inject_data);
    router.inject_ready_o(inject_ready);
    router.receive_valid_o(receive_valid);
    router.receive_last_o(receive_last);
    router.receive_data_o(receive_data);
    router.receive_ready_i(receive_ready);
    router.reg_read_i(reg_read);
    router.reg_write_i(reg_write);
    router.reg_address_i(reg_address);
    router.reg_data_i(reg_data_in);
    router.reg_data_o(reg_data_out);
    router.error_o(error);
    router.trace_grant_o(trace_grant);
    router.trace_tokens_o(trace_tokens);
}

} // namespace torus
