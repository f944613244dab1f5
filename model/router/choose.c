/* The choose stage (SPEC A3, A4), for the sources that are awake. */
#include "prefetch.h"
#include "route.h"

static int64_t wait_for(struct router *router, struct pick pick, uint16_t source)
{
    struct target *target = &router->targets[pick.target];
    bool only_busy = has_tokens(target, pick);
    target->waiters |= only_busy ? 0 : source;
    return only_busy ? target->free_from : NEVER;
}

/* For a head with no pick. Those of its targets that lack tokens will wake it after their next
 * refund. The others are busy, and this gives the first cycle in which one of them is free. */
static int64_t wait_for_targets(const struct rules *rules, struct router *router,
                                const struct head *head)
{
    if (lacks_transfer(head))
        return router->sources[head->source].transfer_free_from;
    uint16_t source = (uint16_t)bit(head->source);
    int64_t soonest = wait_for(router, last_resort(rules, head), source);
    for (uint64_t ports = adaptive_ports(rules, &head->packet->header); ports;)
        soonest = earlier(soonest, wait_for(router, adaptive_pick(take_lowest(&ports)), source));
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
    struct queue *best_queue = NULL;
    for (uint64_t vcs = source->occupied; vcs;) {
        unsigned vc = take_lowest(&vcs);
        struct queue *queue = &router->queues[queue_index(number, vc)];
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
        if (best_queue)
            again = now + 1;
        uint8_t backlog = backlog_of(source, vc);
        unsigned bid = ranked_bid(source->arbiter, vc, vc, backlog);
        if (bid < best_bid)
            continue;
        best_bid = bid;
        best_queue = queue;
        request->pick = pick;
        request->vc = (uint8_t)vc;
        request->backlog = backlog;
    }
    if (again != NEVER)
        wake(network, again, node, number);
    if (!best_queue)
        return false;
    best_queue->ready_from = now + 2; /* SPEC A3 */
    request->node = node;
    request->source = (uint8_t)number;
    request->packet = best_queue->packets.head;
    return true;
}

void choose_stage(struct network *network)
{
    const uint32_t *woken = network->woken;
    size_t count = wheel_take(&network->wheel, network->now, network->woken);
    struct request *request = network->chosen.requests;
    for (size_t first = 0; first < count; first += BATCH) {
        size_t end = batch_end(first, count);
        for (size_t at = first; at < end; at++)
            prefetch_choice(network, woken[at] / WHEEL_NODE_BITS, woken[at] % WHEEL_NODE_BITS);
        for (size_t at = first; at < end; at++)
            if (choose(network, woken[at] / WHEEL_NODE_BITS, woken[at] % WHEEL_NODE_BITS, request))
                request++;
    }
    network->chosen.count = (size_t)(request - network->chosen.requests);
}
