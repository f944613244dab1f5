// A whole torus as a TLM-2.0 interconnect, with a pair of sockets for each node.
#ifndef TORUS_SYSTEMC_TLM_NETWORK_H
#define TORUS_SYSTEMC_TLM_NETWORK_H

#include <algorithm>
#include <tlm>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>
#include <unordered_map>

#include "settings.h"

namespace torus
{

// The upper 24 bits of an address name the node; its target sees the rest.
constexpr int tlm_offset_bits = 40;

constexpr uint64_t tlm_address(uint32_t node, uint64_t offset)
{
    return uint64_t{node} << tlm_offset_bits | offset;
}

// A write is one message, and ends when the far target has taken it. A read is an empty message
// and a reply. A mismatch, violation or deadlock is an SC_REPORT_ERROR.
template <unsigned BusWidth = 32> class tlm_network : public sc_core::sc_module
{
  public:
    // Bind node n's initiator to inject[n], and receive[n] to its target. Any may stay unbound.
    sc_core::sc_vector<tlm_utils::simple_target_socket_tagged_optional<tlm_network, BusWidth>>
        inject{"inject"};
    sc_core::sc_vector<tlm_utils::simple_initiator_socket_optional<tlm_network, BusWidth>> receive{
        "receive"};

    // Cycle c lasts from c to c + 1 times `period`.
    tlm_network(const sc_core::sc_module_name &name, const sc_core::sc_time &period,
                const settings &given = {})
        : sc_module(name), period(period.value()),
          network(detail::make(torus_sim_new, {{"traffic", "none"}}, given, *this), torus_sim_free)
    {
        if (!network || !is_usable())
            return;
        double nodes = 0;
        detail::succeeded(torus_sim_stat(sim(), "nodes", &nodes), *this);
        inject.init(static_cast<size_t>(nodes));
        receive.init(inject.size());
        for (size_t node = 0; node < inject.size(); node++) {
            int tag = static_cast<int>(node);
            inject[node].register_b_transport(this, &tlm_network::transport, tag);
            inject[node].register_transport_dbg(this, &tlm_network::debug, tag);
        }
        torus_sim_on_delivery(network.get(), arrive, this);
        SC_METHOD(advance);
        sensitive << boundary;
        dont_initialize();
    }

    // Without sc_stop, a recording is completed here.
    ~tlm_network() override
    {
        torus_sim_finish(network.get());
    }

    // For torus_sim_stat and torus_sim_json.
    const torus_sim *sim() const
    {
        return network.get();
    }

  private:
    using SC_CURRENT_USER_MODULE = tlm_network;

    // Shared with the network, since the process that waits for it may be killed.
    struct message {
        uint32_t from = 0, to = 0;
        std::vector<uint8_t> bytes;
        bool arrived = false;
        sc_core::sc_event settled;
    };

    bool is_usable()
    {
        if (period > 0 && torus_sim_done(sim()))
            return true;
        std::string text = name();
        text += period > 0 ? ": its traffic comes from its sockets\n  Leave out traffic and trace."
                           : ": the period is zero\n  Give it the time of one cycle.";
        SC_REPORT_ERROR("torus", text.c_str());
        return false;
    }

    static uint32_t node_of(const tlm::tlm_generic_payload &access)
    {
        return static_cast<uint32_t>(access.get_address() >> tlm_offset_bits);
    }

    static uint64_t offset_of(const tlm::tlm_generic_payload &access)
    {
        return access.get_address() - tlm_address(node_of(access), 0);
    }

    bool has_target(const tlm::tlm_generic_payload &access)
    {
        return node_of(access) < receive.size() && receive[node_of(access)].size() > 0;
    }

    void transport(int tag, tlm::tlm_generic_payload &access, sc_core::sc_time &delay)
    {
        auto near = static_cast<uint32_t>(tag);
        uint32_t far = node_of(access);
        access.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
        if (!has_target(access))
            return;
        wait(delay);
        delay = sc_core::SC_ZERO_TIME;

        uint8_t *own = access.get_data_ptr();
        std::vector<uint8_t> data(own, own + access.get_data_length());
        std::vector<uint8_t> nothing;
        if (!carry(near, far, access.is_write() ? data : nothing))
            return;
        tlm::tlm_response_status response = serve(access, data);
        if (access.is_read()) {
            if (response != tlm::TLM_OK_RESPONSE)
                data.clear();
            if (!carry(far, near, data))
                return;
            std::copy(data.begin(), data.end(), own);
        }
        access.set_response_status(response);
    }

    // The far target works on the bytes that have crossed the network, not on the initiator's.
    tlm::tlm_response_status serve(const tlm::tlm_generic_payload &access,
                                   std::vector<uint8_t> &data)
    {
        tlm::tlm_generic_payload there;
        there.set_command(access.get_command());
        there.set_address(offset_of(access));
        there.set_data_ptr(data.data());
        there.set_data_length(access.get_data_length());
        there.set_streaming_width(access.get_streaming_width());
        there.set_byte_enable_ptr(access.get_byte_enable_ptr());
        there.set_byte_enable_length(access.get_byte_enable_length());
        sc_core::sc_time delay;
        receive[node_of(access)]->b_transport(there, delay);
        wait(delay);
        return there.get_response_status();
    }

    unsigned debug(int /*tag*/, tlm::tlm_generic_payload &access)
    {
        if (!has_target(access))
            return 0;
        uint64_t address = access.get_address();
        auto &target = receive[node_of(access)];
        access.set_address(offset_of(access));
        unsigned done = target->transport_dbg(access);
        access.set_address(address);
        return done;
    }

    // Waits until `bytes` have arrived, and puts what arrived in their place. False if they cannot.
    bool carry(uint32_t from, uint32_t to, std::vector<uint8_t> &bytes)
    {
        auto sent = std::make_shared<message>();
        sent->from = from;
        sent->to = to;
        sent->bytes.swap(bytes);
        waiting.push_back(sent);
        uint64_t into_cycle = sc_core::sc_time_stamp().value() % period;
        boundary.notify(sc_core::sc_time::from_value((period - into_cycle) % period));
        wait(sent->settled);
        bytes.swap(sent->bytes);
        return sent->arrived;
    }

    static void arrive(void *self, uint32_t /*from*/, uint32_t /*to*/, const void *bytes,
                       size_t size, uint64_t tag, uint64_t /*cycle*/)
    {
        auto &under_way = static_cast<tlm_network *>(self)->under_way;
        message &sent = *under_way[tag];
        std::copy_n(static_cast<const uint8_t *>(bytes), size, sent.bytes.begin());
        sent.arrived = true;
        sent.settled.notify();
        under_way.erase(tag);
    }

    // Runs between two cycles, and only while there are messages.
    void advance()
    {
        uint64_t cycle = sc_core::sc_time_stamp().value() / period;
        check(torus_sim_run(network.get(), cycle - torus_sim_cycle(sim())));
        for (const auto &sent : std::exchange(waiting, {})) {
            torus_status status = torus_sim_send(network.get(), sent->from, sent->to,
                                                 sent->bytes.data(), sent->bytes.size(), next_tag);
            if (status == TORUS_OK)
                under_way.emplace(next_tag++, sent);
            else
                sent->settled.notify();
            if (status != TORUS_BAD_INPUT) // a node that is dead or cut off: an address error
                check(status);
        }
        if (!torus_sim_done(sim()))
            boundary.notify(sc_core::sc_time::from_value(period));
    }

    // The files that a report names are written first, since it may end the program.
    void check(torus_status status)
    {
        if (status == TORUS_OK)
            return;
        std::string text = name() + std::string(": ") + torus_last_error();
        torus_sim_finish(network.get());
        SC_REPORT_ERROR("torus", text.c_str());
    }

    void end_of_simulation() override
    {
        detail::succeeded(torus_sim_finish(network.get()), *this);
    }

    uint64_t period;
    detail::owner<torus_sim> network;
    sc_core::sc_event boundary;
    std::vector<std::shared_ptr<message>> waiting; // for the next boundary
    std::unordered_map<uint64_t, std::shared_ptr<message>> under_way;
    uint64_t next_tag = 0;
};

} // namespace torus

#endif
