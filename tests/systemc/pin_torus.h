// A torus of SystemC routers, RTL or model, with the hosts and checkers of `torus cosim`.
#ifndef TORUS_TESTS_SYSTEMC_PIN_TORUS_H
#define TORUS_TESTS_SYSTEMC_PIN_TORUS_H

#include <deque>
#include <torus/systemc/model_node.h>

#include "Vtorus_node.h"

extern "C" {
#include "model/common/registers.h"
#include "model/common/wiring.h"
#include "tb/bench/hosts.h"
#include "tests/support/fixtures.h"
}

// Either router, with its ports as the structs of pins.h.
class seat
{
  public:
    input_pins in{};
    output_pins out{};

    template <typename Router> void take(const char *name, sc_core::sc_clock &clock)
    {
        auto made = std::make_shared<Router>(name);
        parts.push_back(made);
        made->clk_i(clock);
#define IN(pin) wire(made->pin##_i, in.pin)
#define OUT(pin) wire(made->pin##_o, out.pin)
        IN(rst), IN(reg_read), IN(reg_write), IN(reg_address), IN(reg_data), OUT(reg_data);
        IN(link_valid), IN(link_data), IN(link_refund), IN(link_guard), IN(link_start);
        OUT(link_valid), OUT(link_data), OUT(link_refund), OUT(link_guard), OUT(link_start);
        IN(inject_valid), IN(inject_data), OUT(inject_ready), OUT(error);
        IN(receive_ready), OUT(receive_valid), OUT(receive_last), OUT(receive_data);
        OUT(trace_grant), OUT(trace_tokens);
#undef IN
#undef OUT
    }

    std::vector<std::function<void()>> drivers, samplers;

  private:
    template <typename Value> static size_t bytes_of(const Value & /*value*/, size_t room)
    {
        return std::min(sizeof(Value), room);
    }

    template <int Bits>
    static size_t bytes_of(const sc_dt::sc_bv<Bits> & /*value*/, size_t /*room*/)
    {
        return Bits / 8;
    }

    template <typename Value> sc_core::sc_signal<Value> &signal()
    {
        auto made = std::make_shared<sc_core::sc_signal<Value>>();
        parts.push_back(made);
        return *made;
    }

    template <typename Value, typename Pin> void wire(sc_core::sc_in<Value> &port, Pin &pin)
    {
        auto &line = signal<Value>();
        port(line);
        drivers.emplace_back([&] {
            Value value{};
            torus::detail::unpack(reinterpret_cast<uint8_t *>(&pin), bytes_of(value, sizeof pin),
                                  value);
            line.write(value);
        });
    }

    template <typename Value, typename Pin> void wire(sc_core::sc_out<Value> &port, Pin &pin)
    {
        auto &line = signal<Value>();
        port(line);
        samplers.emplace_back([&] {
            torus::detail::pack(line.read(), reinterpret_cast<uint8_t *>(&pin),
                                bytes_of(line.read(), sizeof pin));
        });
    }

    std::vector<std::shared_ptr<void>> parts;
};

class pin_torus
{
  public:
    hosts all_hosts{};
    int64_t cycle = 0;

    // Node n is RTL if letter n of `kinds`, repeated, is R.
    pin_torus(const settings &run, const std::string &kinds)
        : run(run), seats(static_cast<size_t>(geometry_nodes(&run.network.geometry)))
    {
        all_hosts.settings = &run;
        assert_ok(workload_new(&run, &all_hosts.workload));
        assert_ok(
            checkers_new(&run.network, &run.traffic, all_hosts.workload, &all_hosts.checkers));
        assert_ok(hosts_init(&all_hosts));
        for (size_t node = 0; node < seats.size(); node++) {
            std::string name = "node_" + std::to_string(node);
            if (kinds[node % kinds.size()] == 'R')
                seats[node].take<Vtorus_node>(name.c_str(), clock);
            else
                seats[node].take<torus::model_node<>>(name.c_str(), clock);
        }
        boot();
    }

    ~pin_torus()
    {
        hosts_release(&all_hosts);
        checkers_free(all_hosts.checkers);
        workload_free(all_hosts.workload);
    }

    const output_pins &outputs(int node) const
    {
        return seats[static_cast<size_t>(node)].out;
    }

    void step()
    {
        wires.emplace_back();
        for (const seat &each : seats)
            wires.back().push_back(each.out);
        for (int node = 0; node < static_cast<int>(seats.size()); node++) {
            seat &here = seats[static_cast<size_t>(node)];
            assert_ok(hosts_drive(&all_hosts, node, cycle, &here.out, &here.in));
            assert_ok(
                checkers_watch(all_hosts.checkers, node, cycle, &here.out, here.in.receive_ready));
            carry_links(node, here.in);
        }
        wires.pop_front();
        edge();
        cycle++;
    }

  private:
    void edge()
    {
        for (seat &each : seats)
            for (auto &drive : each.drivers)
                drive();
        sc_core::sc_start(clock.period());
        for (seat &each : seats)
            for (auto &sample : each.samplers)
                sample();
    }

    void boot()
    {
        for (seat &each : seats)
            each.in.rst = 1;
        edge();
        for (uint8_t address = 0; address < BOOT_REGISTERS; address++) {
            for (size_t node = 0; node < seats.size(); node++) {
                seats[node].in = {};
                seats[node].in.reg_write = 1;
                seats[node].in.reg_address = address;
                seats[node].in.reg_data =
                    boot_registers(&run.network, static_cast<int>(node)).value[address];
            }
            edge();
        }
        for (seat &each : seats)
            each.in = {};
        wires.resize(static_cast<size_t>(run.network.link_delay) - 1,
                     std::vector<output_pins>(seats.size()));
    }

    // SPEC L1
    void carry_links(int node, input_pins &in)
    {
        in.link_valid = 0;
        in.link_guard = 0;
        for (int port = 0; port < PORTS; port++) {
            int neighbor = wiring_neighbor(&run.network, node, port);
            if (neighbor == NO_NODE)
                continue;
            const output_pins &from = wires.front()[static_cast<size_t>(neighbor)];
            in.link_valid |= static_cast<uint8_t>((from.link_valid >> (port ^ 1) & 1) << port);
            in.link_guard |= static_cast<uint16_t>(pin_pair(from.link_guard, port ^ 1) << 2 * port);
            in.link_refund[port] = from.link_refund[port ^ 1];
            std::memcpy(in.link_data + 8 * port, from.link_data + 8 * (port ^ 1), 8);
        }
    }

    const settings &run;
    sc_core::sc_clock clock{"clock", sc_core::sc_time(10, sc_core::SC_NS), 0.5,
                            sc_core::SC_ZERO_TIME, false};
    std::vector<seat> seats;
    std::deque<std::vector<output_pins>> wires; // what was sent in the last link_delay cycles
};

#endif
