/* The links by which a message may leave its source, and the injection FIFOs that serve them.
 * Each link has FIFOs of its own, as far as there are enough, so a busy one holds up no other. */
#include <assert.h>
#include <sys/param.h>

#include "model/topology/topology.h"
#include "model/traffic/address.h"

enum { MAX_DIRECT_PORTS = 2 * MAX_TOPOLOGY_AXES };

static_assert(MAX_DIRECT_PORTS <= 64, "a set of ports is one word");

uint64_t first_hop_wired_ports(const struct network_settings *network, int node)
{
    const struct topology *topology = &network->topology;
    const struct family *family = topology->family;
    uint64_t wired = 0;
    for (int port = 0; !family && port < PORTS; port++)
        wired |= (uint64_t)(geometry_neighbor(&network->geometry, node, port) != NO_NODE) << port;
    for (int port = 0; family && !family->is_switched && port < 2 * topology->axes; port++)
        wired |= (uint64_t)(family->peer(topology, node, port).router != NO_ROUTER) << port;
    return wired;
}

static uint64_t topology_ports(const struct network_settings *network, int node, int destination)
{
    struct trip trip = topology_trip(&network->topology, node, destination);
    struct way ways[MAX_DIRECT_PORTS + 1];
    uint64_t ports = 0;
    for (int count = network->topology.family->route(network, node, &trip, ways); count-- > 0;)
        ports |= UINT64_C(1) << ways[count].port;
    return ports;
}

/* SPEC R3 and R4 */
static uint64_t usable_ports(const struct plan *plan, int node, const struct header *header)
{
    const struct network_settings *network = plan->network;
    int stop = address_stop(plan, header);
    if (stop == node)
        return 0;
    if (network->topology.family)
        return topology_ports(network, node, stop);
    unsigned hints = address_hints(plan, node, header);
    bool is_adaptive = header->dynamic && network->hardware.dynamic_vcs > 0;
    return is_adaptive ? hints : 1U << geometry_escape_port(&network->geometry, hints);
}

/* Where a link has several FIFOs, the classes of a VC policy keep apart in them. */
static unsigned link_fifos(const struct plan *plan, int link, int links, int class,
                           const struct header *header)
{
    int all = plan->network->hardware.inject_fifos;
    int stride = MIN(links, all);
    int first = link % stride;
    int count = howmany(all - first, stride);
    int classes = MIN(plan->ordinary_queues, count);
    first += stride * (class % classes);
    stride *= classes;
    if (!address_is_unordered(plan, header))
        return 1U << address_flow_fifo(plan, header, first, stride);
    return address_fifos(plan, first, stride);
}

struct first_hop first_hop_of(const struct plan *plan, int node, uint64_t wired_ports, int class,
                              const struct header *header)
{
    uint64_t ports = wired_ports ? usable_ports(plan, node, header) : 0;
    unsigned links = 0;
    unsigned fifos = ports ? 0 : link_fifos(plan, 0, 1, class, header);
    for (; ports; ports &= ports - 1) {
        int link = __builtin_popcountll(wired_ports & ((ports & -ports) - 1));
        links |= 1U << link % 8;
        fifos |= link_fifos(plan, link, __builtin_popcountll(wired_ports), class, header);
    }
    if (header->vc == PRIORITY_VC)
        fifos = address_queue_fifos(plan, plan->ordinary_queues);
    /* The fit of pingpong needs every distance to have the same rate, that of one link. */
    if (plan->traffic->pattern == PATTERN_PINGPONG)
        fifos &= -fifos;
    return (struct first_hop){(uint8_t)links, (uint16_t)fifos};
}
