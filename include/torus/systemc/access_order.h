// Keeps the accesses of a tlm_network in order. What is in here may change with any release.
#ifndef TORUS_SYSTEMC_ACCESS_ORDER_H
#define TORUS_SYSTEMC_ACCESS_ORDER_H

#include <algorithm>
#include <list>
#include <systemc>
#include <utility>

namespace torus
{
namespace detail
{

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
    turn(flow &own, uint64_t address, uint64_t size)
        : own(&own), place(own.entries.insert(own.entries.end(), {address, address + size, false}))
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
        auto holds_up = [this](const flow::entry &earlier) {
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
    std::list<flow::entry>::iterator place;
};

} // namespace detail
} // namespace torus

#endif
