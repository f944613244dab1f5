// Runs a simulation in SystemC's time, and carries the messages of a tlm_network through it. What
// is in here may change with any release, but for sim().
#ifndef TORUS_SYSTEMC_MESSAGE_NETWORK_H
#define TORUS_SYSTEMC_MESSAGE_NETWORK_H

#include <algorithm>
#include <map>
#include <tlm>

#include "settings.h"

namespace torus
{
namespace detail
{

class message_network : public sc_core::sc_module
{
  public:
    // Without sc_stop the last checks come here, where an error could not be thrown.
    ~message_network() override
    {
        if (network && !finished && torus_sim_finish(network.get()) != TORUS_OK)
            SC_REPORT_WARNING("torus", (name() + std::string(": ") + torus_last_error()).c_str());
    }

    // For torus_sim_stat and torus_sim_json.
    const torus_sim *sim() const
    {
        return network.get();
    }

  protected:
    message_network(const sc_core::sc_module_name &name, const sc_core::sc_time &period,
                    const settings &given)
        : sc_module(name), period(period.value()),
          network(make(torus_sim_new, {{"traffic", "none"}}, given, *this), torus_sim_free)
    {
        if (!network ||
            !require(this->period > 0, *this,
                     "the period is zero\n  Give it the time of one cycle.") ||
            !require(torus_sim_done(sim()), *this,
                     "its traffic comes from its sockets\n  Leave out traffic and trace."))
            return;
        double count = 0;
        succeeded(torus_sim_stat(sim(), "nodes", &count), *this);
        nodes = static_cast<size_t>(count);
        torus_sim_on_delivery(network.get(), arrive, this);
        SC_METHOD(advance);
        sensitive << boundary;
        dont_initialize();
    }

    sc_core::sc_time cycle_time() const
    {
        return sc_core::sc_time::from_value(period);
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

    size_t nodes = 0; // none if the settings were refused

  private:
    using SC_CURRENT_USER_MODULE = message_network;

    // Shared with the network, since the process that waits for it may be killed.
    struct message {
        uint32_t from = 0, to = 0;
        std::vector<uint8_t> bytes;
        tlm::tlm_response_status response = tlm::TLM_GENERIC_ERROR_RESPONSE;
        sc_core::sc_event settled;
    };

    static void arrive(void *self, uint32_t /*from*/, uint32_t /*to*/, const void *bytes,
                       size_t size, uint64_t tag, uint64_t /*cycle*/)
    {
        auto &under_way = static_cast<message_network *>(self)->under_way;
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
        std::string cause = torus_last_error();
        for (const auto &entry : std::exchange(under_way, {}))
            entry.second->settled.notify();
        if (std::exchange(finished, true))
            return;
        torus_sim_finish(network.get());
        require(false, *this, cause);
    }

    void end_of_simulation() override
    {
        if (!std::exchange(finished, true))
            succeeded(torus_sim_finish(network.get()), *this);
    }

    uint64_t period;
    owner<torus_sim> network;
    sc_core::sc_event boundary;
    std::vector<std::shared_ptr<message>> waiting; // for the next boundary
    std::map<uint64_t, std::shared_ptr<message>> under_way;
    uint64_t next_tag = 0;
    bool finished = false;
};

} // namespace detail
} // namespace torus

#endif
