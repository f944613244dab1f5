// A ring of four routers, RTL and model in turn, wired pin to pin. Each node greets the one
// opposite.
#include <array>
#include <iostream>
#include <torus/systemc/model_node.h>

#include "Vtorus_node.h"

using namespace sc_core;

constexpr int NODES = 4;
constexpr int BEATS = 4; // of 8 bytes: one chunk

// A data port has a beat for each link or FIFO.
uint64_t beat_of(const sc_dt::sc_bv_base &data, int index)
{
    return uint64_t{data.get_word(2 * index + 1)} << 32 | data.get_word(2 * index);
}

void set_beat(sc_dt::sc_bv_base &data, int index, uint64_t beat)
{
    data.set_word(2 * index, static_cast<uint32_t>(beat));
    data.set_word(2 * index + 1, static_cast<uint32_t>(beat >> 32));
}

template <int Bits> using wires = sc_signal<torus::pin<Bits>>;

struct links {
    wires<6> valid;
    wires<6 * 64> data;
    wires<6 * 8> refund;
    wires<6 * 2> guard, start;
};

struct socket {
    links in, out;
    wires<1> reset, reg_read, reg_write, error;
    wires<8> reg_address;
    wires<32> reg_data_in, reg_data_out;
    wires<2> inject_valid, inject_ready, receive_valid, receive_last, receive_ready;
    wires<2 * 64> inject_data, receive_data;
    wires<8 * 8> trace_grant;
    wires<6 * 4 * 8> trace_tokens;

    // Either router fits.
    template <typename Router> void plug_in(Router &router, sc_clock &clock)
    {
        router.clk_i(clock), router.rst_i(reset), router.error_o(error);
        router.link_valid_i(in.valid), router.link_valid_o(out.valid);
        router.link_data_i(in.data), router.link_data_o(out.data);
        router.link_refund_i(in.refund), router.link_refund_o(out.refund);
        router.link_guard_i(in.guard), router.link_guard_o(out.guard);
        router.link_start_i(in.start), router.link_start_o(out.start);
        router.inject_valid_i(inject_valid), router.inject_ready_o(inject_ready);
        router.inject_data_i(inject_data), router.receive_data_o(receive_data);
        router.receive_valid_o(receive_valid), router.receive_ready_i(receive_ready);
        router.receive_last_o(receive_last);
        router.reg_read_i(reg_read), router.reg_write_i(reg_write);
        router.reg_address_i(reg_address);
        router.reg_data_i(reg_data_in), router.reg_data_o(reg_data_out);
        router.trace_grant_o(trace_grant), router.trace_tokens_o(trace_tokens);
    }

    // Port 0 faces X+, where it meets port 1, and the other way round. SystemC cannot bind a slice
    // of a port, so this copies. Without the guard and reliable links, the other pins stay zero.
    void listen_to(const links &plus, const links &minus)
    {
        sc_dt::sc_bv<6 * 64> data;
        set_beat(data, 0, beat_of(plus.data.read(), 1));
        set_beat(data, 1, beat_of(minus.data.read(), 0));
        in.data = data;
        in.valid = (plus.valid >> 1 & 1) | (minus.valid & 1) << 1;
        in.refund = (plus.refund >> 8 & 0xff) | (minus.refund & 0xff) << 8;
    }
};

// One chunk on the escape VC, with hints left to the router, and 24 bytes of text.
uint64_t greeting(int from, int beat)
{
    std::array<char, 8 *BEATS> packet = {0, 0, 2, static_cast<char>((from + NODES / 2) % NODES)};
    std::snprintf(&packet[8], 24, "greetings from node %d", from);
    uint64_t word = 0;
    std::memcpy(&word, &packet[8 * beat], sizeof word);
    return word;
}

class ring : public sc_module
{
  public:
    int on_time = 0;

    explicit ring(const sc_module_name &name) : sc_module(name)
    {
        sockets[0].plug_in(rtl_0, clock), sockets[1].plug_in(model_1, clock);
        sockets[2].plug_in(rtl_2, clock), sockets[3].plug_in(model_3, clock);
        SC_THREAD(run);
        sensitive << clock.negedge_event(); // outputs have settled, and inputs are yet to be read
    }

  private:
    SC_HAS_PROCESS(ring);

    void boot()
    {
        for (socket &node : sockets)
            node.reset = true;
        wait(clock.posedge_event());
        wait();
        torus_config *config = torus_config_new();
        torus_config_set(config, "preset", "noc");
        torus_config_set(config, "dims", std::to_string(NODES).c_str());
        for (uint32_t address = 0; address < torus_boot_register_count(); address++) {
            for (uint32_t node = 0; node < NODES; node++) {
                uint32_t value = 0;
                if (torus_boot_register(config, node, address, &value) != TORUS_OK)
                    SC_REPORT_ERROR(name(), torus_last_error());
                sockets[node].reset = false, sockets[node].reg_write = true;
                sockets[node].reg_address = address, sockets[node].reg_data_in = value;
            }
            wait();
        }
        torus_config_free(config);
        for (socket &node : sockets)
            node.reg_write = false, node.receive_ready = 1;
    }

    // An empty FIFO is always ready, so these hosts need not look at inject_ready.
    void send(int node, int cycle)
    {
        sockets[node].inject_valid = cycle < BEATS;
        if (cycle < BEATS)
            sockets[node].inject_data = greeting(node, cycle);
    }

    void receive(int node, int cycle)
    {
        if (!sockets[node].receive_valid)
            return;
        uint64_t beat = beat_of(sockets[node].receive_data.read(), 0);
        received[node].append(reinterpret_cast<const char *>(&beat), sizeof beat);
        if (!sockets[node].receive_last)
            return;
        std::string text = received[node].c_str() + 8;
        std::cout << "cycle " << cycle << ", node " << node << ": " << text << '\n';
        // Rule Z2 of the specification, for two hops. No two of these packets meet.
        on_time += cycle == 2 * BEATS + 5 + 2 * 5 &&
                   text == "greetings from node " + std::to_string((node + NODES / 2) % NODES);
    }

    void run()
    {
        boot();
        for (int cycle = 0; cycle < 40; cycle++) {
            for (int node = 0; node < NODES; node++) {
                sockets[node].listen_to(sockets[(node + 1) % NODES].out,
                                        sockets[(node + NODES - 1) % NODES].out);
                send(node, cycle);
                receive(node, cycle);
            }
            wait();
        }
        sc_pause();
    }

    sc_clock clock{"clock", 10, SC_NS};
    std::array<socket, NODES> sockets;
    Vtorus_node rtl_0{"rtl_0"}, rtl_2{"rtl_2"};
    torus::model_node<8, 2, 1, 1> model_1{"model_1", {{"preset", "noc"}}},
        model_3{"model_3", {{"preset", "noc"}}};
    std::array<std::string, NODES> received;
};

int sc_main(int /*argc*/, char * /*argv*/[])
{
    ring top("top");
    sc_start();
    std::cout << (top.on_time == NODES ? "PASS\n" : "FAIL\n");
    return top.on_time == NODES ? 0 : 1;
}
