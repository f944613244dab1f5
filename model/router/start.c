/* The start stage: all that a grant causes, down to its last beat, is booked at once, since a
 * granted packet never stalls. */
#include "model/router/crossing.h"
#include "model/router/network.h"
#include "model/router/prefetch.h"

static void leave_queue(struct network *network, struct router *router,
                        const struct request *request, int64_t beats)
{
    const struct rules *rules = &network->rules;
    struct source *source = &router->sources[request->source];
    struct queue *queue = queue_of(rules, router, request->source, request->vc);
    uint8_t *present = present_in(rules, router, request->source, request->vc);
    list_take_head(&network->pool, &queue->packets);
    queue->ready_from = start_cycle(network) + later(beats - rules->start_delay, 1);
    advance_arbiter(rules, &source->arbiter, request->vc);
    if (--*present > 0)
        wake(network, queue->ready_from, request->node, request->source);
    else
        flip_occupied(rules, router, request->source, request->vc);
    if (source->aged)
        guard_refresh(network, start_cycle(network), request->node, request->source, request->vc);
}

/* SPEC T6 */
static void refund(struct network *network, const struct router *router,
                   const struct request *request, uint8_t chunks)
{
    notify(network, LINE_REFUNDS,
           (struct notice){.cycle = start_cycle(network) + network->rules.refund_delay,
                           .node = router->neighbor[request->source],
                           .place = request->source ^ 1,
                           .vc = request->vc,
                           .tokens = tokens_charged(&network->rules, request->vc, chunks)});
}

/* The soonest transfer is the free one. Its new time is sorted in. */
static void take_transfer(const struct rules *rules, struct router *router, unsigned input,
                          int64_t free_from)
{
    int64_t *place = &router->sources[input].transfer_free_from;
    for (unsigned other = 0; other + 1 < rules->transfers; other++) {
        int64_t *next = &router->later_transfers[other][input];
        *place = earlier(*next, free_from);
        free_from = later(*next, free_from);
        place = next;
    }
    *place = free_from;
}

/* SPEC D1 */
static void take_fifo(struct target *fifo, uint8_t chunks, int64_t free_from)
{
    fifo->free_from = free_from;
    fifo->tokens[0] -= chunks;
}

/* SPEC T5 */
static void take_port(struct network *network, struct router *router, const struct request *request,
                      uint8_t chunks, int64_t free_from)
{
    const struct rules *rules = &network->rules;
    unsigned port = request->pick.target;
    unsigned vc = request->pick.next_vc;
    router->targets[port].free_from = free_from;
    add_tokens(rules, router, port, vc, -tokens_charged(rules, vc, chunks));
    measure_room(rules, &router->targets[port]);
    if (router->raised & bit(port)) { /* it may no longer be reserved (SPEC S6) */
        wake_waiters(network, request->node, &router->targets[port]);
        guard_check_freeze(network, request->node);
    }
}

/* Queue, targets, transfer and tokens. Gives whether the request was granted. */
static bool start_in_router(struct network *network, const struct request *request)
{
    if (request->outcome != GRANTED) {
        wake(network, network->now, request->node, request->source);
        return false;
    }
    struct router *router = &network->routers[request->node];
    uint8_t chunks = network->pool.descriptors[request->packet].header.chunks;
    int64_t beats = chunks * network->rules.chunk_beats;
    int64_t free_from = start_cycle(network) + beats - network->rules.start_delay; /* SPEC A2 */
    leave_queue(network, router, request, beats);
    unsigned fifo = fifo_target(request->pick);
    if (fifo != NO_COPY)
        take_fifo(&router->targets[fifo], chunks, free_from);
    if (is_port(request->pick.target)) {
        take_port(network, router, request, chunks, free_from);
        if (is_port(request->source))
            take_transfer(&network->rules, router, request->source, free_from);
    }
    return true;
}

static void cross_link(struct network *network, const struct router *router,
                       const struct request *request)
{
    const struct rules *rules = &network->rules;
    struct descriptor *packet = &network->pool.descriptors[request->packet];
    unsigned port = request->pick.target;
    unsigned vc = request->pick.next_vc;
    uint32_t neighbor = router->neighbor[port];
    rewrite_header(router, request->pick, &packet->header);
    packet->header.has_age = rules->has_ages;
    packet->header.age = request->age;
    packet->hops++;
    if (rules->reliable) {
        sender_start(link_end_at(network, request->node, port), request->packet);
    } else if (neighbor == NO_NEIGHBOR) {
        list_append(&network->pool, &network->lost, request->packet);
    } else {
        enqueue(network, neighbor, port ^ 1, vc, request->packet);
        announce_arrival(network, neighbor, port ^ 1, vc);
    }
}

/* SPEC C1 */
static void enter_reception(struct network *network, const struct request *request, unsigned fifo)
{
    packet_handle packet = request->packet;
    bool deposits = request->pick.copy != NO_COPY;
    if (network->rules.reliable && network->pool.cargo[packet].kind != PACKET_REAL) {
        receive_bad_packet(network, request->node, fifo,
                           network->pool.descriptors[packet].header.chunks);
        if (!deposits)
            pool_retire(&network->pool, packet);
        return;
    }
    if (deposits)
        packet = pool_copy(&network->pool, packet, PACKET_DEPOSITED);
    receive_packet(network, request->node, fifo, packet);
}

/* What a start means to the hosts and the neighbours. */
static void pass_on(struct network *network, const struct request *request)
{
    const struct router *router = &network->routers[request->node];
    const struct descriptor *packet = &network->pool.descriptors[request->packet];
    if (!is_port(request->source))
        inject_release(network, request->node, request->source - PORTS, packet);
    else if (network->rules.reliable)
        receiver_release(link_end_at(network, request->node, request->source), packet);
    else
        refund(network, router, request, packet->header.chunks);

    unsigned fifo = fifo_target(request->pick);
    if (fifo != NO_COPY)
        enter_reception(network, request, fifo - PORTS);
    if (is_port(request->pick.target)) {
        cross_link(network, router, request);
    } else if (request->pick.target == TARGET_DISCARD) {
        workload_discarded(network->workload, network->now);
        pool_retire(&network->pool, request->packet);
    }
}

void start_stage(struct network *network)
{
    const struct request *requests = network->started.requests;
    size_t count = network->started.count;
    size_t prefetching = prefetching_items(network, count);
    for (size_t at = 0; at < count; at++) {
        if (at < prefetching) {
            __builtin_prefetch(network->routers[requests[at + FAR_AHEAD].node].neighbor);
            prefetch_start(network, &requests[at + AHEAD]);
        }
        if (start_in_router(network, &requests[at]))
            pass_on(network, &requests[at]);
    }
}
