// The router as a SystemC module, with a signal on each of its ports.
#ifndef TORUS_SYSTEMC_NODE_H
#define TORUS_SYSTEMC_NODE_H

#include <systemc>

#include "Vtorus_node.h"

extern "C" {
#include "hardware.h"
}

namespace torus
{

// The parameters that Vtorus_node was built with. With others, the ports below do not bind.
constexpr hardware BUILT_HARDWARE = {8, 2, 32, 6, 6, 2, 1, 0, 1, 1, 1, POLICY_ANY, 1};
constexpr int BEAT_BITS = 8 * BUILT_HARDWARE.link_bytes;
constexpr int INJECT_PORTS = BUILT_HARDWARE.inject_fifos + 1;
constexpr int RECEIVE_PORTS = BUILT_HARDWARE.receive_fifos + 1;
constexpr int VC_NUMBERS = BUILT_HARDWARE.dynamic_vcs + 2;

template <int Bits> using wires = sc_core::sc_signal<sc_dt::sc_bv<Bits>>;

// Element `index` of a flat vector whose elements have `bits` bits.
template <typename Vector> auto element(Vector &vector, int index, int bits)
{
    return vector.range(index * bits + bits - 1, index * bits);
}

// One direction of all six links.
struct link_signals {
    wires<PORTS> valid;
    wires<PORTS * BEAT_BITS> data;
    wires<PORTS * 8> refund;
    wires<PORTS * 2> guard, start;
};

struct node : sc_core::sc_module {
    Vtorus_node router{"router"};
    link_signals link_in, link_out;
    wires<INJECT_PORTS> inject_valid, inject_ready;
    wires<INJECT_PORTS * BEAT_BITS> inject_data;
    wires<RECEIVE_PORTS> receive_valid, receive_last, receive_ready;
    wires<RECEIVE_PORTS * BEAT_BITS> receive_data;
    sc_core::sc_signal<bool> reset, reg_read, reg_write, error;
    wires<8> reg_address;
    wires<32> reg_data_in, reg_data_out;
    wires<(PORTS + INJECT_PORTS) * 8> trace_grant;
    wires<PORTS * VC_NUMBERS * 8> trace_tokens;

    node(const sc_core::sc_module_name &name, sc_core::sc_clock &clock);
};

} // namespace torus

#endif
