/* The start stage: all that a grant causes, down to its last beat, is booked at once, since a
 * granted packet never stalls. */
#include "prefetch.h"
#include "tokens.h"

static void leave_queue(struct network *network, struct router *router,
                        const struct request *request, int64_t beats)
{
    struct source *source = &router->sources[request->source];
    struct queue *queue = &router->queues[queue_index(request->source, request->vc)];
    list_take_head(&network->pool, &queue->packets);
    queue->ready_from = network->now + queue_spacing(beats) - START_DELAY;
    ranked_grant(&source->arbiter, request->vc);
    if (--source->present[request->vc] > 0)
        wake(network, queue->ready_from, request->node, request->source);
    else
        source->occupied &= (uint16_t)~bit(request->vc);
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

static void cross_link(struct network *network, struct router *router,
                       const struct request *request)
{
    struct descriptor *packet = &network->pool.descriptors[request->packet];
    uint8_t port = request->pick.target;
    uint8_t vc = request->pick.next_vc;
    router->targets[port].tokens[vc] -= tokens_charged(&network->rules, vc, packet->header.chunks);
    measure_room(&network->rules, &router->targets[port]);

    bool last_hop = packet->header.destination[port / 2] == router->neighbor_coordinate[port];
    packet->header.hints &= (uint8_t) ~(last_hop << port); /* SPEC H3 */
    packet->header.vc = vc;
    packet->hops++;
    packet->stamp = network->now;

    uint32_t neighbor = router->neighbor[port];
    uint8_t input = port ^ 1;
    list_append(&network->pool, &network->routers[neighbor].queues[queue_index(input, vc)].packets,
                request->packet);
    delay_line_send(&network->arrivals,
                    (struct notice){.cycle = network->now + network->rules.arrival_delay,
                                    .node = neighbor,
                                    .place = input,
                                    .vc = vc});
}

static void start(struct network *network, const struct request *request)
{
    struct router *router = &network->routers[request->node];
    const struct descriptor *packet = &network->pool.descriptors[request->packet];
    uint8_t chunks = packet->header.chunks;
    int64_t beats = chunks * network->rules.chunk_beats;
    leave_queue(network, router, request, beats);
    if (is_port(request->source))
        refund(network, router, request, chunks);
    else
        inject_release(network, request->node, request->source - PORTS, packet);

    unsigned target = request->pick.target;
    if (target == TARGET_DISCARD) {
        workload_discarded(network->workload, network->now);
        pool_give_back(&network->pool, request->packet);
        return;
    }
    int64_t free_from = network->now + beats - START_DELAY; /* SPEC A2 */
    router->targets[target].free_from = free_from;
    if (!is_port(target)) {
        router->targets[target].tokens[0] -= chunks; /* SPEC D1 */
        receive_packet(network, request->node, target - PORTS, request->packet);
        return;
    }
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
