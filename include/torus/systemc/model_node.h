// The C model of one router, with the ports that `verilator --sc` gives torus_node.
#ifndef TORUS_SYSTEMC_MODEL_NODE_H
#define TORUS_SYSTEMC_MODEL_NODE_H

#include <functional>

#include "../port_table.h"
#include "../router.h"
#include "pin.h"
#include "settings.h"

namespace torus
{

// The template takes the parameters that decide the ports' widths, and they win over a preset. Any
// other comes as a setting, such as {{"guard", "off"}}. Trouble is an SC_REPORT_ERROR.
template <int LinkBytes = 8, int DynamicVcs = 2, int InjectFifos = 6, int ReceiveFifos = 6>
class model_node : public sc_core::sc_module
{
  public:
    // The ports of port_table.h: rst_i, link_valid_i, link_valid_o and so on.
#define TORUS_INPUT(name, elements, bits)                                                          \
    sc_core::sc_in<pin<(elements) * (bits)>> name##_i{#name "_i"};
#define TORUS_OUTPUT(number, name, elements, bits)                                                 \
    sc_core::sc_out<pin<(elements) * (bits)>> name##_o{#name "_o"};
    sc_core::sc_in<bool> clk_i{"clk_i"};
    TORUS_INPUT_PORT_TABLE(TORUS_INPUT, LinkBytes, InjectFifos, ReceiveFifos)
    TORUS_OUTPUT_PORT_TABLE(TORUS_OUTPUT, LinkBytes, TORUS_VC_NUMBERS(DynamicVcs), InjectFifos,
                            ReceiveFifos)
#undef TORUS_INPUT
#undef TORUS_OUTPUT

    explicit model_node(const sc_core::sc_module_name &name, const settings &others = {})
        : sc_module(name),
          router(detail::make(torus_router_new, widths(), others, *this), torus_router_free)
    {
        bool connected = router != nullptr;
#define TORUS_INPUT(name, elements, bits)                                                          \
    connected = connected && connect(name##_i, (elements) * (bits));
#define TORUS_OUTPUT(number, name, elements, bits)                                                 \
    connected = connected && connect(name##_o, (elements) * (bits));
        TORUS_INPUT_PORT_TABLE(TORUS_INPUT, LinkBytes, InjectFifos, ReceiveFifos)
        TORUS_OUTPUT_PORT_TABLE(TORUS_OUTPUT, LinkBytes, TORUS_VC_NUMBERS(DynamicVcs), InjectFifos,
                                ReceiveFifos)
#undef TORUS_INPUT
#undef TORUS_OUTPUT
        if (!connected)
            return;
        SC_METHOD(tick);
        sensitive << clk_i.pos();
        dont_initialize();
    }

  private:
    using SC_CURRENT_USER_MODULE = model_node;

    static settings widths()
    {
        return {{"link_bytes", std::to_string(LinkBytes)},
                {"dynamic_vcs", std::to_string(DynamicVcs)},
                {"inject_fifos", std::to_string(InjectFifos)},
                {"receive_fifos", std::to_string(ReceiveFifos)}};
    }

    template <typename Port> bool connect(Port &port, size_t bits)
    {
        uint8_t *bytes = nullptr;
        size_t model_bits = 0;
        if (!detail::succeeded(
                torus_router_port(router.get(), port.basename(), &bytes, &model_bits), *this))
            return false;
        copy_on_tick(port, bytes, (bits + 7) / 8);
        return detail::require(
            model_bits == bits, *this,
            "a setting changes the width of a port\n  Give link_bytes, dynamic_vcs, "
            "inject_fifos and receive_fifos as the template's arguments.");
    }

    template <typename Value>
    void copy_on_tick(sc_core::sc_in<Value> &port, uint8_t *bytes, size_t size)
    {
        samplers.emplace_back([&port, bytes, size] { detail::pack(port.read(), bytes, size); });
    }

    template <typename Value>
    void copy_on_tick(sc_core::sc_out<Value> &port, const uint8_t *bytes, size_t size)
    {
        drivers.emplace_back([&port, bytes, size, value = Value()]() mutable {
            detail::unpack(bytes, size, value);
            port.write(value);
        });
    }

    void tick()
    {
        for (auto &sample : samplers)
            sample();
        detail::succeeded(torus_router_tick(router.get()), *this);
        for (auto &drive : drivers)
            drive();
    }

    detail::owner<torus_router> router;
    std::vector<std::function<void()>> samplers, drivers;
};

} // namespace torus

#endif
