// The C model of one router, with the ports that `verilator --sc` gives torus_node.
#ifndef TORUS_SYSTEMC_MODEL_NODE_H
#define TORUS_SYSTEMC_MODEL_NODE_H

#include <functional>

#include "../router.h"
#include "../vc_numbers.h"
#include "pin.h"
#include "settings.h"

namespace torus
{

// The template takes the parameters that decide the ports' widths, and they win over a preset. Any
// other comes as a setting, such as {{"guard", "off"}}. Trouble is an SC_REPORT_ERROR.
template <int LinkBytes = 8, int DynamicVcs = 2, int InjectFifos = 6, int ReceiveFifos = 6>
class model_node : public sc_core::sc_module
{
    template <int Bits> using in = sc_core::sc_in<pin<Bits>>;
    template <int Bits> using out = sc_core::sc_out<pin<Bits>>;
    static constexpr int ports = 6;
    static constexpr int beat = 8 * LinkBytes;
    static constexpr int senders = InjectFifos + 1;
    static constexpr int receivers = ReceiveFifos + 1;
    static constexpr int vc_numbers = TORUS_VC_NUMBERS(DynamicVcs);

  public:
    in<1> clk_i{"clk_i"};
    in<1> rst_i{"rst_i"};

    in<ports> link_valid_i{"link_valid_i"};
    in<ports * beat> link_data_i{"link_data_i"};
    in<ports * 8> link_refund_i{"link_refund_i"};
    in<ports * 2> link_guard_i{"link_guard_i"};
    in<ports * 2> link_start_i{"link_start_i"};
    out<ports> link_valid_o{"link_valid_o"};
    out<ports * beat> link_data_o{"link_data_o"};
    out<ports * 8> link_refund_o{"link_refund_o"};
    out<ports * 2> link_guard_o{"link_guard_o"};
    out<ports * 2> link_start_o{"link_start_o"};

    in<senders> inject_valid_i{"inject_valid_i"};
    in<senders * beat> inject_data_i{"inject_data_i"};
    out<senders> inject_ready_o{"inject_ready_o"};

    in<receivers> receive_ready_i{"receive_ready_i"};
    out<receivers> receive_valid_o{"receive_valid_o"};
    out<receivers> receive_last_o{"receive_last_o"};
    out<receivers * beat> receive_data_o{"receive_data_o"};

    in<1> reg_read_i{"reg_read_i"};
    in<1> reg_write_i{"reg_write_i"};
    in<8> reg_address_i{"reg_address_i"};
    in<32> reg_data_i{"reg_data_i"};
    out<32> reg_data_o{"reg_data_o"};
    out<1> error_o{"error_o"};

    out<(ports + senders) * 8> trace_grant_o{"trace_grant_o"};
    out<ports * vc_numbers * 8> trace_tokens_o{"trace_tokens_o"};

    explicit model_node(const sc_core::sc_module_name &name, const settings &others = {})
        : sc_module(name),
          router(detail::make(torus_router_new, widths(), others, *this), torus_router_free)
    {
        if (!router || !fits())
            return;
        connect(rst_i, reg_read_i, reg_write_i, reg_address_i, reg_data_i, reg_data_o, error_o);
        connect(link_valid_i, link_data_i, link_refund_i, link_guard_i, link_start_i);
        connect(link_valid_o, link_data_o, link_refund_o, link_guard_o, link_start_o);
        connect(inject_valid_i, inject_data_i, inject_ready_o);
        connect(receive_ready_i, receive_valid_o, receive_last_o, receive_data_o);
        connect(trace_grant_o, trace_tokens_o);
        SC_METHOD(tick);
        sensitive << clk_i.pos();
        dont_initialize();
    }

  private:
    using SC_CURRENT_USER_MODULE = model_node;

    struct wire {
        uint8_t *bytes = nullptr;
        size_t bits = 0;
    };

    static settings widths()
    {
        return {{"link_bytes", std::to_string(LinkBytes)},
                {"dynamic_vcs", std::to_string(DynamicVcs)},
                {"inject_fifos", std::to_string(InjectFifos)},
                {"receive_fifos", std::to_string(ReceiveFifos)}};
    }

    wire wire_of(const sc_core::sc_object &port)
    {
        wire found;
        detail::succeeded(
            torus_router_port(router.get(), port.basename(), &found.bytes, &found.bits), *this);
        return found;
    }

    bool fits()
    {
        if (wire_of(link_data_i).bits == ports * beat && wire_of(inject_valid_i).bits == senders &&
            wire_of(receive_ready_i).bits == receivers &&
            wire_of(trace_tokens_o).bits == ports * vc_numbers * 8)
            return true;
        std::string text = name();
        text += ": a setting changes the width of a port\n  Give link_bytes, dynamic_vcs, "
                "inject_fifos and receive_fifos as the template's arguments.";
        SC_REPORT_ERROR("torus", text.c_str());
        return false;
    }

    template <typename Value> void connect_one(sc_core::sc_in<Value> &port)
    {
        samplers.emplace_back([&port, to = wire_of(port)] {
            detail::pack(port.read(), to.bytes, (to.bits + 7) / 8);
        });
    }

    template <typename Value> void connect_one(sc_core::sc_out<Value> &port)
    {
        drivers.emplace_back([&port, from = wire_of(port), value = Value()]() mutable {
            detail::unpack(from.bytes, (from.bits + 7) / 8, value);
            port.write(value);
        });
    }

    template <typename... Ports> void connect(Ports &...list)
    {
        static_cast<void>(std::initializer_list<int>{(connect_one(list), 0)...});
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
