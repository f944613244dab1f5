#include "tracking.h"

#include <stdlib.h>

static size_t bucket_count(const struct tracking *tracking)
{
    return (size_t)1 << tracking->bucket_bits;
}

static size_t bucket(const struct tracking *tracking, uint64_t key)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return (size_t)(key * golden_ratio >> (64 - tracking->bucket_bits));
}

static uint64_t flow(const struct packet *packet)
{
    const uint8_t *to = packet->header.destination;
    return (uint64_t)packet->source << 32 |
           (uint64_t)(packet->header.vc << 24 | to[2] << 16 | to[1] << 8 | to[0]);
}

static bool keeps_order(const struct packet *packet)
{
    return !packet->header.dynamic && !packet->malformed;
}

bool tracking_init(struct tracking *tracking, int nodes)
{
    tracking->bucket_bits = 1;
    while (2 * bucket_count(tracking) <= (size_t)nodes * TRACKING_BUCKETS_A_NODE)
        tracking->bucket_bits++;
    tracking->by_id = calloc(bucket_count(tracking), sizeof *tracking->by_id);
    tracking->by_flow = calloc(bucket_count(tracking), sizeof *tracking->by_flow);
    return tracking->by_id && tracking->by_flow;
}

void tracking_release(struct tracking *tracking)
{
    for (size_t at = 0; tracking->by_id && at < bucket_count(tracking); at++) {
        struct tracked *tracked = LIST_FIRST(&tracking->by_id[at]);
        while (tracked) {
            struct tracked *next = LIST_NEXT(tracked, by_id);
            free(tracked);
            tracked = next;
        }
    }
    free(tracking->by_id);
    free(tracking->by_flow);
}

struct tracked *tracking_add(struct tracking *tracking, const struct packet *packet)
{
    struct tracked *tracked = malloc(sizeof *tracked);
    if (!tracked)
        return NULL;
    *tracked = (struct tracked){
        .packet = *packet, .header = packet->header, .node = packet->source, .port = INJECTED};
    LIST_INSERT_HEAD(&tracking->by_id[bucket(tracking, packet->id)], tracked, by_id);
    if (keeps_order(packet))
        LIST_INSERT_HEAD(&tracking->by_flow[bucket(tracking, flow(packet))], tracked, by_flow);
    return tracked;
}

void tracking_remove(struct tracked *tracked)
{
    tracking_move(tracked, NULL);
    LIST_REMOVE(tracked, by_id);
    if (keeps_order(&tracked->packet))
        LIST_REMOVE(tracked, by_flow);
    free(tracked);
}

struct tracked *tracking_find(const struct tracking *tracking, uint64_t id)
{
    struct tracked *tracked = LIST_FIRST(&tracking->by_id[bucket(tracking, id)]);
    while (tracked && tracked->packet.id != id)
        tracked = LIST_NEXT(tracked, by_id);
    return tracked;
}

void tracking_move(struct tracked *tracked, struct queue *queue)
{
    if (tracked->queue)
        TAILQ_REMOVE(tracked->queue, tracked, in_queue);
    tracked->queue = queue;
    if (queue)
        TAILQ_INSERT_TAIL(queue, tracked, in_queue);
}

const struct tracked *tracking_overtaken(const struct tracked *tracked)
{
    if (!keeps_order(&tracked->packet))
        return NULL;
    /* Chains grow at the front, so what follows was injected earlier. */
    const struct tracked *earlier = LIST_NEXT(tracked, by_flow);
    while (earlier && flow(&earlier->packet) != flow(&tracked->packet))
        earlier = LIST_NEXT(earlier, by_flow);
    return earlier;
}

const struct tracked *tracking_oldest(const struct tracking *tracking)
{
    const struct tracked *oldest = NULL;
    for (size_t at = 0; at < bucket_count(tracking); at++)
        for (const struct tracked *tracked = LIST_FIRST(&tracking->by_id[at]); tracked;
             tracked = LIST_NEXT(tracked, by_id))
            if (!oldest || tracked->packet.offered < oldest->packet.offered)
                oldest = tracked;
    return oldest;
}
