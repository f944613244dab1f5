#include "network.h"

#include <cstring>
#include <string>

namespace torus
{

// The clock begins with a falling edge, so that reset is high before the first rising one.
network::network(const sc_core::sc_module_name &name, const settings &run, workload *work)
    : sc_module(name),
      clock("clock", sc_core::sc_time(10, sc_core::SC_NS), 0.5, sc_core::SC_ZERO_TIME, false),
      book{run, work, {}}
{
    if (std::memcmp(&run.hardware, &BUILT_HARDWARE, sizeof run.hardware) != 0 ||
        run.link_delay != 1 || run.malformed_share != 0 || run.deposit_share != 0 ||
        run.traffic.pattern == PATTERN_LINEFILL || settings_have_faults(&run))
        SC_REPORT_ERROR("torus", "the SystemC network needs the default hardware settings, "
                                 "link_delay = 1, and no malformed packets, deposits or faults");
    for (int id = 0; id < geometry_nodes(&run.geometry); id++) {
        nodes.push_back(std::make_unique<node>(("node_" + std::to_string(id)).c_str(), clock));
        hosts.emplace_back(*nodes.back(), id, book);
    }
    SC_METHOD(step);
    sensitive << clock.negedge_event();
    dont_initialize();
}

// In the middle of a cycle: all outputs are registers and have settled, and no input is sampled
// before the next rising edge.
void network::step()
{
    for (size_t id = 0; id < nodes.size(); id++) {
        carry_links(static_cast<int>(id));
        hosts[id].step(now);
    }
    now++;
    if (now >= 0 && workload_done(book.work, now))
        sc_core::sc_pause();
}

// SPEC L1. A port is a slice of a flat vector, and SystemC cannot bind slices.
void network::carry_links(int id)
{
    sc_dt::sc_bv<PORTS> valid;
    sc_dt::sc_bv<PORTS * BEAT_BITS> data;
    sc_dt::sc_bv<PORTS * 8> refund;
    sc_dt::sc_bv<PORTS * 2> guard;
    for (int port = 0; port < PORTS; port++) {
        int neighbor = geometry_neighbor(&book.run.geometry, id, port);
        if (neighbor == NO_NODE)
            continue;
        const link_signals &from = nodes[static_cast<size_t>(neighbor)]->link_out;
        valid[port] = from.valid.read()[port ^ 1].to_bool();
        element(data, port, BEAT_BITS) = element(from.data.read(), port ^ 1, BEAT_BITS);
        element(refund, port, 8) = element(from.refund.read(), port ^ 1, 8);
        element(guard, port, 2) = element(from.guard.read(), port ^ 1, 2);
    }
    link_signals &to = nodes[static_cast<size_t>(id)]->link_in;
    to.valid = valid;
    to.data = data;
    to.refund = refund;
    to.guard = guard;
}

} // namespace torus
