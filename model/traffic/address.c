#include "model/traffic/address.h"

#include "model/common/policy.h"
#include "model/common/random.h"
#include "model/faults/detour.h"

static void set_destination(struct header *header, struct place to)
{
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        header->destination[dimension] = (uint8_t)to.at[dimension];
}

/* An adaptive packet may wander anywhere in its box, and could not get past a fault there. */
static void avoid_faults(const struct plan *plan, int node, int destination, struct header *header)
{
    const struct geometry *geometry = &plan->network->geometry;
    struct leg leg = detour_leg(plan->fault_map, node, destination);
    struct place from = geometry_place(geometry, node);
    struct place to = geometry_place(geometry, leg.stop);
    set_destination(header, to);
    header->hints = (uint8_t)leg.hints;
    header->dynamic = header->dynamic && leg.stop == destination &&
                      fault_map_spares_box(plan->fault_map, from, to, leg.hints);
}

uint8_t address_chosen_link(const struct plan *plan, int node, int destination, enum hint_mode way)
{
    const struct geometry *geometry = &plan->network->geometry;
    if (way == HINTS_AUTO || plan->hints != HINTS_AUTO || plan->network->topology.family)
        return 0;
    for (int port = way == HINTS_MINUS; port < PORTS; port += 2)
        if (geometry->size[port / 2] == 2 &&
            geometry_neighbor(geometry, node, port) == destination &&
            (!plan->fault_map || plan->fault_map->sites[node].reach[port] > 0))
            return (uint8_t)(1U << port);
    return 0;
}

int address_header(const struct plan *plan, int node, int destination, enum hint_mode way,
                   struct header *header)
{
    const struct geometry *geometry = &plan->network->geometry;
    int queue = header->vc == PRIORITY_VC ? plan->ordinary_queues : 0;
    set_destination(header, geometry_place(geometry, destination));
    header->hints = address_chosen_link(plan, node, destination, way);
    if (!plan->fault_map && plan->hints == HINTS_AUTO && plan->ordinary_queues == 1)
        return queue;

    struct place from = geometry_place(geometry, node);
    if (plan->fault_map && !header->hints)
        avoid_faults(plan, node, destination, header);
    uint8_t usual = (uint8_t)geometry_hints(geometry, from, header_place(header), plan->hints);
    if (!plan->fault_map && !header->hints)
        header->hints = usual;
    if (header->vc != PRIORITY_VC)
        queue = policy_class(plan->network, from, header) % plan->ordinary_queues;
    if (plan->hints == HINTS_AUTO && header->hints == usual)
        header->hints = 0;
    return queue;
}

unsigned address_hints(const struct plan *plan, int node, const struct header *header)
{
    const struct geometry *geometry = &plan->network->geometry;
    return header->hints ? header->hints
                         : geometry_hints(geometry, geometry_place(geometry, node),
                                          header_place(header), HINTS_AUTO);
}

uint16_t address_fifos(const struct plan *plan, int first, int stride)
{
    unsigned fifos = 0;
    for (int fifo = first; fifo < plan->network->hardware.inject_fifos; fifo += stride)
        fifos |= 1U << fifo;
    return (uint16_t)fifos;
}

uint16_t address_queue_fifos(const struct plan *plan, int queue)
{
    if (queue == plan->ordinary_queues)
        return (uint16_t)(1U << plan->network->hardware.inject_fifos);
    return address_fifos(plan, queue, plan->ordinary_queues);
}

static int hash_below(int value, int bound)
{
    return random_below((uint32_t)value * 0x9e3779b1U, bound);
}

int address_stop(const struct plan *plan, const struct header *header)
{
    return geometry_node(&plan->network->geometry, header_place(header));
}

int address_flow_fifo(const struct plan *plan, const struct header *header, int first, int stride)
{
    int choices = (plan->network->hardware.inject_fifos - 1 - first) / stride + 1;
    return first + stride * hash_below(address_stop(plan, header), choices);
}

bool address_flow_group(const struct plan *plan, int node, const struct header *header)
{
    return plan->network->hardware.receive_fifos > PORTS &&
           hash_below(node + address_stop(plan, header), 2);
}

int address_flow(const struct plan *plan, int node, int queue, struct header *header)
{
    header->group = address_flow_group(plan, node, header);
    if (queue == plan->ordinary_queues)
        return plan->network->hardware.inject_fifos;
    return address_flow_fifo(plan, header, queue, plan->ordinary_queues);
}
