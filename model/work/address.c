#include "address.h"

#include "detour.h"
#include "policy.h"
#include "random.h"

static void set_destination(struct header *header, struct place to)
{
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        header->destination[dimension] = (uint8_t)to.at[dimension];
}

/* An adaptive packet may wander anywhere in its box, and could not get past a fault there. */
static void avoid_faults(const struct plan *plan, int node, int destination, struct header *header)
{
    const struct geometry *geometry = &plan->settings->geometry;
    struct leg leg = detour_leg(plan->damage, node, destination);
    struct place from = geometry_place(geometry, node);
    struct place to = geometry_place(geometry, leg.stop);
    set_destination(header, to);
    header->hints = (uint8_t)leg.hints;
    header->dynamic = header->dynamic && leg.stop == destination &&
                      damage_spares_box(plan->damage, from, to, leg.hints);
}

int address_header(const struct plan *plan, int node, int destination, struct header *header)
{
    const struct geometry *geometry = &plan->settings->geometry;
    int queue = header->vc == PRIORITY_VC ? plan->ordinary_queues : 0;
    set_destination(header, geometry_place(geometry, destination));
    header->hints = 0;
    if (!plan->damage && plan->hints == HINTS_AUTO && plan->ordinary_queues == 1)
        return queue;

    struct place from = geometry_place(geometry, node);
    if (plan->damage)
        avoid_faults(plan, node, destination, header);
    uint8_t usual = (uint8_t)geometry_hints(geometry, from, header_place(header), plan->hints);
    if (!plan->damage)
        header->hints = usual;
    if (header->vc != PRIORITY_VC)
        queue = policy_class(plan->settings, from, header) % plan->ordinary_queues;
    if (plan->hints == HINTS_AUTO && header->hints == usual)
        header->hints = 0;
    return queue;
}

uint16_t address_queue_fifos(const struct plan *plan, int queue)
{
    int ordinary = plan->settings->hardware.inject_fifos;
    if (queue == plan->ordinary_queues)
        return (uint16_t)(1U << ordinary);
    unsigned fifos = 0;
    for (int fifo = queue; fifo < ordinary; fifo += plan->ordinary_queues)
        fifos |= 1U << fifo;
    return (uint16_t)fifos;
}

static int hash_below(int value, int bound)
{
    return random_below((uint32_t)value * 0x9e3779b1U, bound);
}

int address_flow(const struct plan *plan, int node, int queue, struct header *header)
{
    const struct hardware *hardware = &plan->settings->hardware;
    int stop = geometry_node(&plan->settings->geometry, header_place(header));
    header->group = hardware->receive_fifos > PORTS && hash_below(node + stop, 2);
    if (queue == plan->ordinary_queues)
        return hardware->inject_fifos;
    int choices = (hardware->inject_fifos - 1 - queue) / plan->ordinary_queues + 1;
    return queue + plan->ordinary_queues * hash_below(stop, choices);
}
