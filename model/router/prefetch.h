/* A stage goes through a list, and asks for the state of later items while it works on one. The
 * cache misses of many routers then overlap, which its own branches would prevent. */
#ifndef TORUS_ROUTER_PREFETCH_H
#define TORUS_ROUTER_PREFETCH_H

#include "model/router/network.h"

/* GCC drops a call to a function that only prefetches, unless it is inlined first. */
#define PREFETCHER static inline __attribute__((always_inline)) void

/* What is needed to find the rest is asked for twice as far ahead. */
enum { AHEAD = 12, FAR_AHEAD = 2 * AHEAD };

/* The items of a list that prefetch for others. A small network stays in the cache anyway. */
static inline size_t prefetching_items(const struct network *network, size_t count)
{
    const uint32_t cached_nodes = 512;
    return network->nodes > cached_nodes && count > FAR_AHEAD ? count - FAR_AHEAD : 0;
}

PREFETCHER prefetch_source(const struct network *network, uint32_t woken)
{
    const struct router *router = &network->routers[woken / WHEEL_NODE_BITS];
    unsigned source = woken % WHEEL_NODE_BITS;
    __builtin_prefetch(&router->sources[source]);
    __builtin_prefetch(&router->queues[queue_index(source, 0)]);
}

/* The head of the source's lowest VC, and the output ports, two to a cache line. */
PREFETCHER prefetch_choice(const struct network *network, uint32_t woken)
{
    const struct router *router = &network->routers[woken / WHEEL_NODE_BITS];
    unsigned source = woken % WHEEL_NODE_BITS;
    unsigned occupied = router->sources[source].occupied;
    unsigned vc = lowest(occupied | (occupied == 0));
    packet_handle head = router->queues[queue_index(source, vc)].packets.head;
    __builtin_prefetch(&network->pool.descriptors[head]);
    for (unsigned port = 0; port < PORTS; port += 2)
        __builtin_prefetch(&router->targets[port]);
    __builtin_prefetch(&router->targets[network->rules.reception[source]]);
    __builtin_prefetch(&router->raised);
}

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

PREFETCHER prefetch_grant(const struct network *network, const struct request *request)
{
    const struct router *router = &network->routers[request->node];
    __builtin_prefetch(router->targets + request->pick.target);
    __builtin_prefetch(&router->sources[request->source]);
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
