/* Stages work in batches and first ask for a batch's state in a short loop. The cache misses of
 * many routers then overlap, which the branches of the stage itself would prevent. */
#ifndef TORUS_ROUTER_PREFETCH_H
#define TORUS_ROUTER_PREFETCH_H

#include "network.h"

/* GCC drops a call to a function that only prefetches, unless it is inlined first. */
#define PREFETCHER static inline __attribute__((always_inline)) void

enum { BATCH = 32, NOTICES_AHEAD = 8 };

static inline size_t batch_end(size_t first, size_t count)
{
    return count - first < BATCH ? count : first + BATCH;
}

/* The head of the source's lowest VC, and the output ports, two to a cache line. */
PREFETCHER prefetch_choice(const struct network *network, uint32_t node, unsigned source)
{
    const struct router *router = &network->routers[node];
    unsigned occupied = router->sources[source].occupied;
    unsigned vc = lowest(occupied | (occupied == 0));
    packet_handle head = router->queues[queue_index(source, vc)].packets.head;
    __builtin_prefetch(&network->pool.descriptors[head]);
    for (unsigned port = 0; port < PORTS; port += 2)
        __builtin_prefetch(&router->targets[port]);
    __builtin_prefetch(&router->targets[network->rules.reception[source]]);
    __builtin_prefetch(&router->raised);
}

/* A delay line needs no batches: its later notices are known. */
PREFETCHER prefetch_arrival(const struct network *network, const struct notice *notice)
{
    struct router *router = &network->routers[notice->node];
    __builtin_prefetch(&router->sources[notice->place]);
    __builtin_prefetch(queue_of(&network->rules, router, notice->place, notice->vc));
}

PREFETCHER prefetch_refund(const struct network *network, const struct notice *notice)
{
    __builtin_prefetch(&network->routers[notice->node].targets[notice->place]);
}

PREFETCHER prefetch_start(const struct network *network, const struct request *request)
{
    if (request->outcome != GRANTED)
        return;
    struct router *router = &network->routers[request->node];
    unsigned target = request->pick.target;
    __builtin_prefetch(&network->pool.descriptors[request->packet]);
    __builtin_prefetch(queue_of(&network->rules, router, request->source, request->vc));
    __builtin_prefetch(&router->sources[request->source]);
    __builtin_prefetch(router->targets + target);
    if (is_port(request->source)) {
        __builtin_prefetch(&router->later_transfers[0][request->source]);
    } else {
        const struct injector *injector = &network->injectors[request->node];
        __builtin_prefetch(injector->held);
        __builtin_prefetch(&injector->earliest_start[request->source - PORTS]);
    }
    if (!is_port(target)) {
        uint32_t fifo = request->node * MAX_RECEIVE_PORTS + target - PORTS;
        __builtin_prefetch(&network->receiving[fifo]);
        __builtin_prefetch(calendar_timer(&network->deliveries, fifo));
        __builtin_prefetch(&network->pool.cargo[request->packet].shows_from);
    } else if (router->neighbor[target] < FAR_NEIGHBOR) {
        struct router *neighbor = &network->routers[router->neighbor[target]];
        __builtin_prefetch(queue_of(&network->rules, neighbor, target ^ 1, request->pick.next_vc));
    }
}

#endif
