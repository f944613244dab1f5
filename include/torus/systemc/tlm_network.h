// A whole torus as a TLM-2.0 interconnect, with a pair of sockets for each node.
#ifndef TORUS_SYSTEMC_TLM_NETWORK_H
#define TORUS_SYSTEMC_TLM_NETWORK_H

#include <algorithm>
#include <deque>
#include <list>
#include <map>
#include <tlm>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>
#include <utility>

#include "settings.h"

namespace torus
{

// A write is one message, and ends when the far target has taken it. A read is an empty message
// and a reply. The accesses of one socket reach each target in their order. A mismatch, violation
// or deadlock is an SC_REPORT_ERROR.
template <unsigned BusWidth = 32, unsigned OffsetBits = 40>
class tlm_network : public sc_core::sc_module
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
        : sc_module(name), period(period.value()),
          network(detail::make(torus_sim_new, {{"traffic", "none"}}, given, *this), torus_sim_free)
    {
        if (!network || !is_usable())
            return;
        double nodes = 0;
        detail::succeeded(torus_sim_stat(sim(), "nodes", &nodes), *this);
        inject.init(static_cast<size_t>(nodes));
        receive.init(inject.size());
        responders.resize(inject.size());
        for (size_t node = 0; node < inject.size(); node++) {
            int tag = static_cast<int>(node);
            inject[node].register_b_transport(this, &tlm_network::transport, tag);
            inject[node].register_nb_transport_fw(this, &tlm_network::take_phase, tag);
            inject[node].register_transport_dbg(this, &tlm_network::debug, tag);
        }
        torus_sim_on_delivery(network.get(), arrive, this);
        SC_METHOD(advance);
        sensitive << boundary;
        dont_initialize();
    }

    // Without sc_stop the last checks come here, where an error could not be thrown.
    ~tlm_network() override
    {
        if (network && !finished && torus_sim_finish(network.get()) != TORUS_OK)
            SC_REPORT_WARNING("torus", (name() + std::string(": ") + torus_last_error()).c_str());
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
        tlm::tlm_response_status response = tlm::TLM_GENERIC_ERROR_RESPONSE;
        sc_core::sc_event settled;
    };

    struct responder {
        bool busy = false;
        sc_core::sc_event ended, freed;
    };

    // The accesses between two nodes that the target has yet to serve, oldest first.
    struct flow {
        struct entry {
            uint64_t first, end; // of its addresses
            bool in_service;
        };
        std::list<entry> entries;
        sc_core::sc_event changed;
    };

    // Packets may overtake each other, so an access waits for its turn at the far node. It gives
    // that up however it ends, also if its process is killed.
    class turn
    {
      public:
        turn(flow &own, const tlm::tlm_generic_payload &access)
            : own(&own),
              place(own.entries.insert(
                  own.entries.end(),
                  {offset_of(access), offset_of(access) + access.get_data_length(), false}))
        {
        }

        turn(const turn &) = delete;
        turn &operator=(const turn &) = delete;

        ~turn()
        {
            end();
        }

        // A target that waits may serve several accesses at once, but not to the same address.
        void await()
        {
            auto holds_up = [this](const typename flow::entry &earlier) {
                return !earlier.in_service ||
                       (earlier.first < place->end && place->first < earlier.end);
            };
            while (std::any_of(own->entries.begin(), place, holds_up))
                sc_core::wait(own->changed);
            place->in_service = true;
            own->changed.notify();
        }

        void end()
        {
            if (!own)
                return;
            own->entries.erase(place);
            std::exchange(own, nullptr)->changed.notify();
        }

      private:
        flow *own;
        typename std::list<typename flow::entry>::iterator place;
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

    sc_core::sc_time cycle_time() const
    {
        return sc_core::sc_time::from_value(period);
    }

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

    flow &flow_of(int tag, const tlm::tlm_generic_payload &access)
    {
        return flows[{tag, std::min<uint64_t>(node_of(access), receive.size())}];
    }

    void transport(int tag, tlm::tlm_generic_payload &access, sc_core::sc_time &delay)
    {
        wait(delay);
        delay = sc_core::SC_ZERO_TIME;
        turn own(flow_of(tag, access), access);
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
        auto taken = std::make_shared<turn>(flow_of(tag, access), access); // in the calls' order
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

    // The base protocol allows one open response on a socket.
    void respond(size_t node, tlm::tlm_generic_payload &access)
    {
        responder &own = responders[node];
        while (own.busy)
            wait(own.freed);
        own.busy = true;
        tlm::tlm_phase phase = tlm::BEGIN_RESP;
        sc_core::sc_time delay;
        if (inject[node]->nb_transport_bw(access, phase, delay) == tlm::TLM_ACCEPTED)
            wait(own.ended);
        else
            wait(delay);
        own.busy = false;
        own.freed.notify();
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

    // Waits until `bytes` have arrived, and puts what arrived in their place.
    tlm::tlm_response_status carry(uint32_t from, uint32_t to, std::vector<uint8_t> &bytes)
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
        return sent->response;
    }

    static void arrive(void *self, uint32_t /*from*/, uint32_t /*to*/, const void *bytes,
                       size_t size, uint64_t tag, uint64_t /*cycle*/)
    {
        auto &under_way = static_cast<tlm_network *>(self)->under_way;
        message &sent = *under_way[tag];
        std::copy_n(static_cast<const uint8_t *>(bytes), size, sent.bytes.begin());
        sent.response = tlm::TLM_OK_RESPONSE;
        sent.settled.notify();
        under_way.erase(tag);
    }

    // Runs between two cycles, and only while there are messages.
    void advance()
    {
        uint64_t cycle = sc_core::sc_time_stamp().value() / period;
        torus_status status = torus_sim_run(network.get(), cycle - torus_sim_cycle(sim()));
        for (const auto &sent : std::exchange(waiting, {})) {
            under_way.emplace(next_tag, sent);
            if (status == TORUS_OK)
                status = send(*sent, next_tag);
            next_tag++;
        }
        if (status != TORUS_OK)
            give_up();
        else if (!torus_sim_done(sim()))
            boundary.notify(cycle_time());
    }

    torus_status send(message &sent, uint64_t tag)
    {
        torus_status status = torus_sim_send(network.get(), sent.from, sent.to, sent.bytes.data(),
                                             sent.bytes.size(), tag);
        if (status != TORUS_BAD_INPUT)
            return status;
        sent.response = tlm::TLM_ADDRESS_ERROR_RESPONSE; // a node is dead or cut off
        sent.settled.notify();
        under_way.erase(tag);
        return TORUS_OK;
    }

    // The report comes last, since it may end the program, and names files that must be written.
    void give_up()
    {
        std::string text = name() + std::string(": ") + torus_last_error();
        for (const auto &entry : std::exchange(under_way, {}))
            entry.second->settled.notify();
        if (std::exchange(finished, true))
            return;
        torus_sim_finish(network.get());
        SC_REPORT_ERROR("torus", text.c_str());
    }

    void end_of_simulation() override
    {
        if (!std::exchange(finished, true))
            detail::succeeded(torus_sim_finish(network.get()), *this);
    }

    uint64_t period;
    detail::owner<torus_sim> network;
    sc_core::sc_event boundary;
    std::deque<responder> responders;
    std::map<std::pair<int, uint64_t>, flow> flows; // by source and destination
    std::vector<std::shared_ptr<message>> waiting;  // for the next boundary
    std::map<uint64_t, std::shared_ptr<message>> under_way;
    uint64_t next_tag = 0;
    bool finished = false;
};

} // namespace torus

#endif
