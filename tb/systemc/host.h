// What stands beside one router: it boots it, then sends and receives the packets of a workload.
#ifndef TORUS_SYSTEMC_HOST_H
#define TORUS_SYSTEMC_HOST_H

#include <array>
#include <unordered_map>
#include <vector>

#include "node.h"

extern "C" {
#include "registers.h"
#include "workload.h"
}

namespace torus
{

// One cycle of reset (SPEC N2), then one for each register.
constexpr int64_t RESET_CYCLE = -1 - BOOT_REGISTERS;

// What all hosts share.
struct traffic_book {
    const settings &run;
    workload *work;
    std::unordered_map<uint64_t, packet> in_flight;
};

class host
{
  public:
    host(node &pins, int id, traffic_book &book) : pins(pins), id(id), book(book)
    {
    }

    // Reads the router's outputs in `cycle`, and drives its inputs for the rest of that cycle.
    void step(int64_t cycle);

  private:
    // A packet on its way into the router: the bytes from `sent` on are still to go.
    struct sending {
        std::vector<uint8_t> bytes;
        size_t sent = 0;
    };

    void boot(int64_t cycle);
    void take_packets(int64_t cycle);
    void inject(int64_t cycle);
    void receive(int64_t cycle);
    void deliver(const std::vector<uint8_t> &bytes, int64_t cycle);

    node &pins;
    int id;
    traffic_book &book;
    std::array<sending, INJECT_PORTS> outgoing;
    std::array<std::vector<uint8_t>, RECEIVE_PORTS> incoming;
};

} // namespace torus

#endif
