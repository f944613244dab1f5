/* The choose stage (SPEC A3, A4), for the sources that are awake. */
#include "model/router/prefetch.h"
#include "model/router/route.h"

/* One source's choice, as it goes through its queues. */
struct choice {
    struct request *request;
    struct queue *queue; /* the best so far */
    unsigned bid;
    int64_t again; /* when the source must choose next, for its other queues */
};

static inline int64_t wait_for(const struct rules *rules, struct router *router,
                               const struct head *head, struct pick pick, bool held_back)
{
    struct target *target = &router->targets[pick.target];
    bool only_busy = has_tokens(rules, router, pick) && !held_back && target->free_from != NEVER;
    target->waiters |= only_busy ? 0 : (uint16_t)bit(head->source);
    return only_busy ? target->free_from : NEVER;
}

/* For a head with no pick. Those of its targets that are merely busy say when they will be free,
 * and this gives the soonest. The others will wake it, or else the guard will. */
static inline int64_t wait_for_targets(const struct rules *rules, struct router *router,
                                       const struct head *head, enum refusal refusal,
                                       struct pick lacking)
{
    if (refusal == REFUSED_FROZEN)
        return NEVER;
    if (refusal == REFUSED_TRANSFER)
        return router->sources[head->source].transfer_free_from;
    int64_t soonest =
        refusal == REFUSED_RING ? NEVER : wait_for(rules, router, head, lacking, false);
    if (refusal == REFUSED_COPY_ROOM)
        return soonest;
    for (uint64_t ports = adaptive_ports(rules, &head->packet->header); ports;) {
        unsigned port = take_lowest(&ports);
        soonest = earlier(soonest, wait_for(rules, router, head, adaptive_pick(rules, head, port),
                                            is_reserved(rules, router, port)));
    }
    return soonest;
}

/* SPEC E2. A descriptor has the age that its packet had at its stamp or, at an input, as its header
 * came. */
static inline uint8_t age_of(const struct rules *rules, const struct head *head)
{
    int64_t then = head->packet->stamp;
    if (is_port(head->source))
        then += rules->arrival_delay - rules->present_delay;
    unsigned steps = age_clock(rules, head->now) - age_clock(rules, then);
    return (uint8_t)earlier((head->packet->header.age + steps) % AGE_CLOCK_STEPS, MAX_AGE);
}

/* SPEC A4 */
static inline uint8_t backlog_of(unsigned present)
{
    return (uint8_t)(present <= MAX_BACKLOG ? present - 1 : MAX_BACKLOG);
}

static inline void consider(struct network *network, struct router *router, unsigned source,
                            unsigned vc, struct choice *choice)
{
    const struct rules *rules = &network->rules;
    struct queue *queue = queue_of(rules, router, source, vc);
    int64_t now = network->now;
    if (queue->ready_from > now) {
        choice->again = earlier(choice->again, queue->ready_from);
        return;
    }
    struct head head = {router, &network->pool.descriptors[queue->packets.head], source, vc, now};
    struct pick pick = {0};
    enum refusal refusal = route(rules, &head, &pick);
    if (refusal != NOT_REFUSED) {
        choice->again =
            earlier(choice->again, wait_for_targets(rules, router, &head, refusal, pick));
        return;
    }
    if (choice->queue)
        choice->again = now + 1;
    uint8_t age = rules->has_ages ? age_of(rules, &head) : 0;
    uint8_t rank = rules->has_ages ? age : backlog_of(*present_in(rules, router, source, vc));
    if (has_priority(&head) || is_starved(&head)) /* SPEC A6, S7 */
        rank = URGENT_RANK;
    unsigned bid = longest_first_bid(router->sources[source].arbiter, vc, rank);
    if (bid < choice->bid)
        return;
    choice->bid = bid;
    choice->queue = queue;
    choice->request->pick = pick;
    choice->request->vc = (uint16_t)vc;
    choice->request->rank = rank;
    choice->request->age = age;
}

/* Fills in `request` and gives true if the source makes one. The grant and start stages wake the
 * source for that queue; for its other queues it does so here. */
static bool choose(struct network *network, uint32_t node, unsigned source, struct request *request)
{
    struct router *router = &network->routers[node];
    struct choice choice = {.request = request, .bid = NO_BID, .again = NEVER};
    if (is_wide(&network->rules, source)) {
        for (unsigned word = 0; word * WORD_BITS < network->rules.wide_vcs; word++)
            for (uint64_t vcs = router->wide[source].occupied[word]; vcs;)
                consider(network, router, source, word * WORD_BITS + take_lowest(&vcs), &choice);
    } else {
        for (uint64_t vcs = router->sources[source].occupied; vcs;)
            consider(network, router, source, take_lowest(&vcs), &choice);
    }
    if (choice.again != NEVER)
        wake(network, choice.again, node, source);
    if (!choice.queue)
        return false;
    choice.queue->ready_from = network->now + network->rules.start_delay; /* SPEC A3 */
    request->node = node;
    request->source = (uint8_t)source;
    request->packet = choice.queue->packets.head;
    return true;
}

/* Flattened, so that a head and its pick stay in registers. */
__attribute__((flatten)) void choose_stage(struct network *network)
{
    const uint32_t *woken = network->woken;
    size_t count = network->woken_count = wheel_take(&network->wheel, network->now, network->woken);
    struct request *request = network->chosen.requests;
    size_t prefetching = prefetching_items(network, count);
    for (size_t at = 0; at < count; at++) {
        if (at < prefetching) {
            prefetch_source(network, woken[at + FAR_AHEAD]);
            prefetch_choice(network, woken[at + AHEAD]);
        }
        if (choose(network, woken[at] / WHEEL_NODE_BITS, woken[at] % WHEEL_NODE_BITS, request))
            request++;
    }
    network->chosen.count = (size_t)(request - network->chosen.requests);
}
