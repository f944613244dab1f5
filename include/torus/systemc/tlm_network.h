// A whole torus as a TLM-2.0 interconnect, with a pair of sockets for each node.
#ifndef TORUS_SYSTEMC_TLM_NETWORK_H
#define TORUS_SYSTEMC_TLM_NETWORK_H

#include <deque>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "access_order.h"
#include "message_network.h"

namespace torus
{

// A write is one message, and ends when the far target has taken it. A read is an empty message
// and a reply. The accesses of one socket reach each target in their order. A mismatch, violation
// or deadlock is an SC_REPORT_ERROR.
template <unsigned BusWidth = 32, unsigned OffsetBits = 40>
class tlm_network : public detail::message_network
{
    static_assert(OffsetBits < 64, "an address needs room for its node");

  public:
    // Bind node n's initiator to inject[n], and receive[n] to its target. Any may stay unbound.
    sc_core::sc_vector<tlm_utils::simple_target_socket_tagged_optional<tlm_network, BusWidth>>
        inject{"inject"};
    sc_core::sc_vector<tlm_utils::simple_initiator_socket_optional<tlm_network, BusWidth>> receive{
        "receive"};

    // Cycle c lasts from c to c + 1 times `period`.
    tlm_network(const sc_core::sc_module_name &name, const sc_core::sc_time &period,
                const settings &given = {})
        : message_network(name, period, given)
    {
        inject.init(nodes);
        receive.init(inject.size());
        responders.resize(inject.size());
        for (size_t node = 0; node < inject.size(); node++) {
            int tag = static_cast<int>(node);
            inject[node].register_b_transport(this, &tlm_network::transport, tag);
            inject[node].register_nb_transport_fw(this, &tlm_network::take_phase, tag);
            inject[node].register_transport_dbg(this, &tlm_network::debug, tag);
        }
    }

    // The node's target sees `offset`.
    static uint64_t address(uint32_t node, uint64_t offset)
    {
        uint64_t whole = uint64_t{node} << OffsetBits | offset;
        if (whole >> OffsetBits != node || offset >> OffsetBits != 0)
            SC_REPORT_ERROR(
                "torus", ("node " + std::to_string(node) + " and offset " + std::to_string(offset) +
                          " do not fit in an address\n  Give tlm_network other OffsetBits.")
                             .c_str());
        return whole;
    }

  private:
    using turn = detail::turn;

    struct responder {
        sc_core::sc_mutex open_response; // the base protocol allows one on a socket
        sc_core::sc_event ended;
    };

    // The far target sees the initiator's own extensions, which it must not free.
    struct far_payload : tlm::tlm_generic_payload {
        explicit far_payload(const tlm::tlm_generic_payload &access) : access(access)
        {
            for (unsigned id = 0; id < tlm::max_num_extensions(); id++)
                set_extension(id, access.get_extension(id));
        }

        ~far_payload() override
        {
            for (unsigned id = 0; id < tlm::max_num_extensions(); id++)
                if (get_extension(id) == access.get_extension(id))
                    set_extension(id, nullptr);
        }

        const tlm::tlm_generic_payload &access;
    };

    static uint64_t node_of(const tlm::tlm_generic_payload &access)
    {
        return access.get_address() >> OffsetBits;
    }

    static uint64_t offset_of(const tlm::tlm_generic_payload &access)
    {
        return access.get_address() & ((uint64_t{1} << OffsetBits) - 1);
    }

    bool has_target(const tlm::tlm_generic_payload &access)
    {
        return node_of(access) < receive.size() && receive[node_of(access)].size() > 0;
    }

    detail::flow &flow_of(int tag, const tlm::tlm_generic_payload &access)
    {
        return flows[{tag, std::min<uint64_t>(node_of(access), receive.size())}];
    }

    void transport(int tag, tlm::tlm_generic_payload &access, sc_core::sc_time &delay)
    {
        wait(delay);
        delay = sc_core::SC_ZERO_TIME;
        turn own(flow_of(tag, access), offset_of(access), access.get_data_length());
        access.set_response_status(perform(static_cast<uint32_t>(tag), access, own));
    }

    // A request is accepted in a cycle, so the next may follow while it is under way.
    tlm::tlm_sync_enum take_phase(int tag, tlm::tlm_generic_payload &access, tlm::tlm_phase &phase,
                                  sc_core::sc_time &delay)
    {
        if (phase == tlm::END_RESP) {
            responders[static_cast<size_t>(tag)].ended.notify(delay);
            return tlm::TLM_COMPLETED;
        }
        if (phase != tlm::BEGIN_REQ)
            return tlm::TLM_ACCEPTED;
        access.acquire();
        // The turn is taken here, in the order of the calls.
        auto taken = std::make_shared<turn>(flow_of(tag, access), offset_of(access),
                                            access.get_data_length());
        sc_core::sc_spawn([this, tag, &access, delay, taken]() mutable {
            auto own = std::move(taken);
            sc_core::sc_time accepted = sc_core::sc_time_stamp() + delay + cycle_time();
            wait(delay);
            access.set_response_status(perform(static_cast<uint32_t>(tag), access, *own));
            own->end();
            if (accepted > sc_core::sc_time_stamp())
                wait(accepted - sc_core::sc_time_stamp());
            respond(static_cast<size_t>(tag), access);
            access.release();
        });
        phase = tlm::END_REQ;
        delay += cycle_time();
        return tlm::TLM_UPDATED;
    }

    void respond(size_t node, tlm::tlm_generic_payload &access)
    {
        responder &own = responders[node];
        own.open_response.lock();
        tlm::tlm_phase phase = tlm::BEGIN_RESP;
        sc_core::sc_time delay;
        if (inject[node]->nb_transport_bw(access, phase, delay) == tlm::TLM_ACCEPTED)
            wait(own.ended);
        else
            wait(delay);
        own.open_response.unlock();
    }

    tlm::tlm_response_status perform(uint32_t near, const tlm::tlm_generic_payload &access,
                                     turn &own)
    {
        if (!has_target(access))
            return tlm::TLM_ADDRESS_ERROR_RESPONSE;
        auto far = static_cast<uint32_t>(node_of(access));
        std::vector<uint8_t> data;
        if (access.is_write())
            data.assign(access.get_data_ptr(), access.get_data_ptr() + access.get_data_length());
        tlm::tlm_response_status carried = carry(near, far, data);
        if (carried != tlm::TLM_OK_RESPONSE)
            return carried;
        data.resize(access.get_data_length());
        tlm::tlm_response_status served = serve(access, data, own);
        if (!access.is_read())
            return served;

        if (served != tlm::TLM_OK_RESPONSE)
            data.clear();
        carried = carry(far, near, data);
        if (carried != tlm::TLM_OK_RESPONSE)
            return carried;
        const uint8_t *enables = access.get_byte_enable_ptr();
        for (size_t at = 0; at < data.size(); at++)
            if (!enables || enables[at % access.get_byte_enable_length()] == TLM_BYTE_ENABLED)
                access.get_data_ptr()[at] = data[at];
        return served;
    }

    // The far target works on the message's bytes, not on the initiator's.
    tlm::tlm_response_status serve(const tlm::tlm_generic_payload &access,
                                   std::vector<uint8_t> &data, turn &own)
    {
        far_payload there(access);
        there.set_command(access.get_command());
        there.set_address(offset_of(access));
        there.set_data_ptr(data.data());
        there.set_data_length(access.get_data_length());
        there.set_streaming_width(access.get_streaming_width());
        there.set_byte_enable_ptr(access.get_byte_enable_ptr());
        there.set_byte_enable_length(access.get_byte_enable_length());
        sc_core::sc_time delay;
        own.await();
        receive[node_of(access)]->b_transport(there, delay);
        own.end();
        wait(delay);
        return there.get_response_status();
    }

    unsigned debug(int /*tag*/, tlm::tlm_generic_payload &access)
    {
        if (!has_target(access))
            return 0;
        uint64_t whole = access.get_address();
        auto &target = receive[node_of(access)];
        access.set_address(offset_of(access));
        unsigned done = target->transport_dbg(access);
        access.set_address(whole);
        return done;
    }

    std::deque<responder> responders;
    std::map<std::pair<int, uint64_t>, detail::flow> flows; // by source and destination
};

} // namespace torus

#endif
