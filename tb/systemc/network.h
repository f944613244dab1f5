// A torus of Verilated routers in SystemC, each with a host that runs a workload.
#ifndef TORUS_SYSTEMC_NETWORK_H
#define TORUS_SYSTEMC_NETWORK_H

#include <memory>

#include "host.h"

namespace torus
{

// Trouble is an SC_REPORT_ERROR: settings that it cannot run, a damaged packet, an error flag.
// It calls sc_pause() when the work is done. `run` and `work` must outlive it.
class network : public sc_core::sc_module
{
  public:
    network(const sc_core::sc_module_name &name, const settings &run, workload *work);

    // The cycles before this one are simulated. Cycle 0 is the first after boot.
    int64_t cycle() const
    {
        return now;
    }

    sc_core::sc_clock clock;
    std::vector<std::unique_ptr<node>> nodes;

  private:
    SC_HAS_PROCESS(network);

    void step();
    void carry_links(int id);

    traffic_book book;
    std::vector<host> hosts;
    int64_t now = RESET_CYCLE;
};

} // namespace torus

#endif
