/* The start stage: all that a grant causes, down to its last beat, is booked at once, since a
 * granted packet never stalls. */
#include "policy.h"
#include "prefetch.h"
#include "tokens.h"

void classify_packet(const struct network *network, uint32_t node, struct descriptor *packet)
{
    struct place here = geometry_place(&network->settings->geometry, (int)node);
    packet->vc_class = (uint16_t)policy_class(network->settings, here, &packet->header);
}

static void leave_queue(struct network *network, struct router *router,
                        const struct request *request, int64_t beats)
{
    const struct rules *rules = &network->rules;
    struct source *source = &router->sources[request->source];
    struct queue *queue = queue_of(rules, router, request->source, request->vc);
    uint8_t *present = present_in(rules, router, request->source, request->vc);
    list_take_head(&network->pool, &queue->packets);
    queue->ready_from = network->now + queue_spacing(beats) - START_DELAY;
    ranked_grant(&source->arbiter, request->vc);
    if (--*present > 0)
        wake(network, queue->ready_from, request->node, request->source);
    else
        flip_occupied(rules, router, request->source, request->vc);
    if (source->aged)
        guard_refresh(network, request->node, request->source, request->vc);
}

/* SPEC T6 */
static void refund(struct network *network, const struct router *router,
                   const struct request *request, uint8_t chunks)
{
    delay_line_send(
        &network->link_refunds,
        (struct notice){.cycle = network->now + network->rules.refund_delay,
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

/* SPEC P4, H3 */
static void rewrite_header(const struct network *network, const struct router *router,
                           struct pick pick, struct descriptor *packet)
{
    unsigned port = pick.target;
    bool last_hop = packet->header.destination[port / 2] == router->neighbor_coordinate[port];
    packet->header.hints &= (uint8_t) ~(last_hop << port);
    packet->header.vc =
        pick.next_vc < MAX_VCS ? (uint8_t)pick.next_vc : 0; /* voqnet's do not fit */
    packet->hops++;
    enum vc_policy policy = network->rules.policy;
    if ((policy == POLICY_IODET || policy == POLICY_VOQSW) && router->neighbor[port] != NO_NEIGHBOR)
        classify_packet(network, router->neighbor[port], packet);
}

static void cross_link(struct network *network, struct router *router,
                       const struct request *request)
{
    const struct rules *rules = &network->rules;
    struct descriptor *packet = &network->pool.descriptors[request->packet];
    unsigned port = request->pick.target;
    unsigned vc = request->pick.next_vc;
    add_tokens(rules, router, port, vc, -tokens_charged(rules, vc, packet->header.chunks));
    measure_room(rules, &router->targets[port]);
    rewrite_header(network, router, request->pick, packet);

    uint32_t neighbor = router->neighbor[port];
    if (rules->reliable) {
        sender_start(link_end_at(network, request->node, port), request->packet);
    } else if (neighbor == NO_NEIGHBOR) {
        list_append(&network->pool, &network->lost, request->packet);
    } else {
        enqueue(network, neighbor, port ^ 1, vc, request->packet);
        announce_arrival(network, neighbor, port ^ 1, vc);
    }
    if (router->raised & bit(port)) { /* it may no longer be saved (SPEC S6) */
        wake_waiters(network, request->node, &router->targets[port]);
        guard_check_hush(network, request->node);
    }
}

/* SPEC D1, C1 */
static void enter_reception(struct network *network, const struct request *request, unsigned number,
                            int64_t free_from)
{
    struct target *target = &network->routers[request->node].targets[number];
    packet_handle packet = request->packet;
    uint8_t chunks = network->pool.descriptors[packet].header.chunks;
    bool deposits = number == request->pick.copy;
    target->free_from = free_from;
    target->tokens[0] -= chunks;
    if (network->rules.reliable && network->pool.cargo[packet].kind != PACKET_REAL) {
        receive_bad_packet(network, request->node, number - PORTS, chunks);
        if (!deposits)
            pool_retire(&network->pool, packet);
        return;
    }
    if (deposits)
        packet = pool_copy(&network->pool, packet, PACKET_DEPOSITED);
    receive_packet(network, request->node, number - PORTS, packet);
}

static void start(struct network *network, const struct request *request)
{
    struct router *router = &network->routers[request->node];
    const struct descriptor *packet = &network->pool.descriptors[request->packet];
    uint8_t chunks = packet->header.chunks;
    int64_t beats = chunks * network->rules.chunk_beats;
    leave_queue(network, router, request, beats);
    if (!is_port(request->source))
        inject_release(network, request->node, request->source - PORTS, packet);
    else if (network->rules.reliable)
        receiver_release(link_end_at(network, request->node, request->source), packet);
    else
        refund(network, router, request, chunks);

    unsigned target = request->pick.target;
    if (target == TARGET_DISCARD) {
        workload_discarded(network->workload, network->now);
        pool_retire(&network->pool, request->packet);
        return;
    }
    int64_t free_from = network->now + beats - START_DELAY; /* SPEC A2 */
    if (!is_port(target)) {
        enter_reception(network, request, target, free_from);
        return;
    }
    if (request->pick.copy != NO_COPY)
        enter_reception(network, request, request->pick.copy, free_from);
    router->targets[target].free_from = free_from;
    if (is_port(request->source))
        take_transfer(&network->rules, router, request->source, free_from);
    cross_link(network, router, request);
}

void start_stage(struct network *network)
{
    const struct request *requests = network->started.requests;
    for (size_t first = 0; first < network->started.count; first += BATCH) {
        size_t end = batch_end(first, network->started.count);
        for (size_t at = first; at < end; at++)
            prefetch_start(network, &requests[at]);
        for (size_t at = first; at < end; at++) {
            if (requests[at].outcome == GRANTED)
                start(network, &requests[at]);
            else
                wake(network, network->now, requests[at].node, requests[at].source);
        }
    }
}
