/* The choose stage (SPEC A3, A4), for the sources that are awake. */
#include "route.h"

/* For a head with no pick. Gives the cycle in which one of its targets becomes free, if any is
 * busy. The others lack tokens, and will wake it with their next refund. */
static int64_t wait_for_targets(const struct rules *rules, struct router *router,
                                const struct head *head)
{
    if (lacks_transfer(head))
        return router->transfer_free_from[0][head->source];
    int64_t soonest = NEVER;
    uint64_t targets =
        adaptive_ports(rules, &head->packet->header) | bit(last_resort(rules, head).target);
    while (targets) {
        struct target *target = &router->targets[take_lowest(&targets)];
        if (target->free_from > head->now)
            soonest = earlier(soonest, target->free_from);
        else
            target->waiters |= (uint16_t)bit(head->source);
    }
    return soonest;
}

static uint8_t backlog_of(const struct source *source, unsigned vc)
{
    int behind_head = source->present[vc] - 1;
    return (uint8_t)(behind_head < MAX_BACKLOG ? behind_head : MAX_BACKLOG);
}

/* Fills in `request` and gives true if the source makes one. The grant and start stages wake the
 * source for that queue; for its other queues it does so here. */
static bool choose(struct network *network, uint32_t node, unsigned number, struct request *request)
{
    struct router *router = &network->routers[node];
    const struct source *source = &router->sources[number];
    int64_t now = network->now;
    int64_t again = NEVER;
    unsigned best_bid = NO_BID;
    for (uint64_t vcs = source->occupied; vcs;) {
        unsigned vc = take_lowest(&vcs);
        const struct queue *queue = &router->queues[queue_index(number, vc)];
        if (queue->ready_from > now) {
            again = earlier(again, queue->ready_from);
            continue;
        }
        struct head head = {router, &network->pool.descriptors[queue->packets.head], number, vc,
                            now};
        struct pick pick;
        if (!route(&network->rules, &head, &pick)) {
            again = earlier(again, wait_for_targets(&network->rules, router, &head));
            continue;
        }
        if (best_bid != NO_BID)
            again = now + 1;
        uint8_t backlog = backlog_of(source, vc);
        unsigned bid = ranked_bid(source->arbiter, vc, vc, backlog);
        if (bid < best_bid)
            continue;
        best_bid = bid;
        *request = (struct request){.node = node,
                                    .packet = queue->packets.head,
                                    .pick = pick,
                                    .source = (uint8_t)number,
                                    .vc = (uint8_t)vc,
                                    .backlog = backlog};
    }
    if (again != NEVER)
        wake(network, again, node, number);
    if (best_bid == NO_BID)
        return false;
    router->queues[queue_index(number, request->vc)].ready_from = now + 2;
    return true;
}

void choose_stage(struct network *network)
{
    const uint32_t *woken = network->woken;
    size_t count = wheel_take(&network->wheel, network->now, network->woken);
    struct request *request = network->chosen.requests;
    for (size_t at = 0; at < count; at++)
        if (choose(network, woken[at] / WHEEL_NODE_BITS, woken[at] % WHEEL_NODE_BITS, request))
            request++;
    network->chosen.count = (size_t)(request - network->chosen.requests);
}
