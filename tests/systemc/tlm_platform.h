// Memories on a TLM torus, and an initiator at node 0.
#ifndef TORUS_TESTS_SYSTEMC_TLM_PLATFORM_H
#define TORUS_TESTS_SYSTEMC_TLM_PLATFORM_H

#include <torus/systemc/tlm_network.h>

const sc_core::sc_time PERIOD(2, sc_core::SC_NS);
const sc_core::sc_time MEMORY_DELAY = 3 * PERIOD;

inline sc_core::sc_time now()
{
    return sc_core::sc_time_stamp();
}

struct visits : tlm::tlm_extension<visits> {
    int count = 0;

    tlm::tlm_extension_base *clone() const override
    {
        return new visits(*this);
    }

    void copy_from(const tlm::tlm_extension_base &other) override
    {
        count = static_cast<const visits &>(other).count;
    }
};

struct memory : sc_core::sc_module {
    tlm_utils::simple_target_socket<memory> socket{"socket"};
    std::vector<uint8_t> bytes = std::vector<uint8_t>(4096);
    sc_core::sc_time write_wait; // which it spends before it stores anything
    std::vector<uint64_t> addresses;

    explicit memory(const sc_core::sc_module_name &name) : sc_module(name)
    {
        socket.register_b_transport(this, &memory::transport);
        socket.register_transport_dbg(this, &memory::move);
    }

    unsigned move(tlm::tlm_generic_payload &access)
    {
        const uint8_t *enables = access.get_byte_enable_ptr();
        for (unsigned at = 0; at < access.get_data_length(); at++) {
            uint8_t &own = bytes.at(access.get_address() + at);
            uint8_t &theirs = access.get_data_ptr()[at];
            if (!enables || enables[at % access.get_byte_enable_length()])
                (access.is_write() ? own : theirs) = access.is_write() ? theirs : own;
        }
        return access.get_data_length();
    }

    void transport(tlm::tlm_generic_payload &access, sc_core::sc_time &delay)
    {
        addresses.push_back(access.get_address());
        if (auto *seen = access.get_extension<visits>())
            seen->count++;
        if (access.is_write() && write_wait > sc_core::SC_ZERO_TIME)
            wait(write_wait);
        bool fits = access.get_address() + access.get_data_length() <= bytes.size();
        if (fits)
            move(access);
        access.set_response_status(fits ? tlm::TLM_OK_RESPONSE : tlm::TLM_BURST_ERROR_RESPONSE);
        delay += MEMORY_DELAY;
    }
};

struct transfer : tlm::tlm_generic_payload {
    std::vector<uint8_t> data;

    transfer(tlm::tlm_command command, uint32_t node, uint64_t offset, std::vector<uint8_t> bytes)
        : data(std::move(bytes))
    {
        set_command(command);
        set_address(torus::tlm_network<>::address(node, offset));
        set_data_ptr(data.data());
        set_data_length(static_cast<unsigned>(data.size()));
        set_streaming_width(get_data_length());
    }
};

// Nodes 0 to 3 have a target.
struct tlm_platform : sc_core::sc_module, tlm::tlm_mm_interface {
    torus::tlm_network<> network;
    sc_core::sc_vector<memory> memories{"memory", 4};
    tlm_utils::simple_initiator_socket<tlm_platform> socket{"socket"};
    std::vector<sc_core::sc_time> responded;

    tlm_platform(const sc_core::sc_module_name &name, const torus::settings &given)
        : sc_module(name), network("network", PERIOD, given)
    {
        socket.bind(network.inject[0]);
        socket.register_nb_transport_bw(this, &tlm_platform::respond);
        for (size_t node = 0; node < memories.size(); node++)
            network.receive[node].bind(memories[node].socket);
    }

    // It holds each response for ten cycles.
    tlm::tlm_sync_enum respond(tlm::tlm_generic_payload &access, tlm::tlm_phase & /*phase*/,
                               sc_core::sc_time &delay)
    {
        responded.push_back(now() + delay);
        sc_core::sc_spawn([this, &access] {
            tlm::tlm_phase phase = tlm::END_RESP;
            sc_core::sc_time held = 10 * PERIOD;
            socket->nb_transport_fw(access, phase, held);
        });
        return tlm::TLM_ACCEPTED;
    }

    void free(tlm::tlm_generic_payload * /*access*/) override
    {
    }

    // Begins each request as soon as the one before it is accepted, and runs them to their end.
    int request(std::initializer_list<transfer *> transfers)
    {
        int accepted = 0;
        sc_core::sc_spawn([&] {
            for (transfer *what : transfers) {
                what->set_mm(this);
                what->acquire();
                tlm::tlm_phase phase = tlm::BEGIN_REQ;
                sc_core::sc_time delay;
                accepted += socket->nb_transport_fw(*what, phase, delay) == tlm::TLM_UPDATED &&
                            phase == tlm::END_REQ && delay == PERIOD;
                sc_core::wait(delay);
            }
        });
        sc_core::sc_start();
        return accepted;
    }

    // Runs one blocking call to its end, and gives the cycles that it took.
    double call(transfer &what, sc_core::sc_time delay = {})
    {
        sc_core::sc_time start = now();
        sc_core::sc_spawn([&] { socket->b_transport(what, delay); });
        sc_core::sc_start();
        return (now() + delay - start) / PERIOD;
    }
};

#endif
