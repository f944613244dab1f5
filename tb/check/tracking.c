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
    return (uint64_t)packet->sender << 32 |
           (uint64_t)(packet->header.vc << 24 | to[2] << 16 | to[1] << 8 | to[0]);
}

static bool keeps_order(const struct tracked *tracked)
{
    return !tracked->header.dynamic && !tracked->packet.malformed && !tracked->is_copy;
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

static struct tracked *add(struct tracking *tracking, struct tracked value)
{
    struct tracked *tracked = malloc(sizeof *tracked);
    if (!tracked)
        return NULL;
    *tracked = value;
    LIST_INSERT_HEAD(&tracking->by_id[bucket(tracking, value.packet.id)], tracked, by_id);
    if (keeps_order(tracked))
        LIST_INSERT_HEAD(&tracking->by_flow[bucket(tracking, flow(&value.packet))], tracked,
                         by_flow);
    return tracked;
}

struct tracked *tracking_add(struct tracking *tracking, const struct packet *packet)
{
    return add(tracking, (struct tracked){.packet = *packet,
                                          .header = packet->header,
                                          .node = packet->sender,
                                          .port = INJECTED});
}

struct tracked *tracking_add_copy(struct tracking *tracking, const struct tracked *original)
{
    struct tracked copy = *original;
    copy.is_copy = true;
    copy.queue = NULL;
    return add(tracking, copy);
}

void tracking_remove(struct tracked *tracked)
{
    LIST_REMOVE(tracked, by_id);
    if (keeps_order(tracked))
        LIST_REMOVE(tracked, by_flow);
    free(tracked);
}

struct tracked *tracking_find(const struct tracking *tracking, uint64_t id)
{
    struct tracked *tracked = LIST_FIRST(&tracking->by_id[bucket(tracking, id)]);
    while (tracked && (tracked->packet.id != id || tracked->is_copy))
        tracked = LIST_NEXT(tracked, by_id);
    return tracked;
}

struct tracked *tracking_find_copy(const struct tracking *tracking, uint64_t id, int node)
{
    struct tracked *tracked = LIST_FIRST(&tracking->by_id[bucket(tracking, id)]);
    while (tracked && !(tracked->packet.id == id && tracked->is_copy && tracked->node == node))
        tracked = LIST_NEXT(tracked, by_id);
    return tracked;
}

void tracking_move(struct tracked *tracked, struct queue *queue, int64_t cycle)
{
    if (tracked->queue) {
        if (TAILQ_NEXT(tracked, in_queue))
            TAILQ_NEXT(tracked, in_queue)->first_from = cycle;
        TAILQ_REMOVE(tracked->queue, tracked, in_queue);
    }
    tracked->queue = queue;
    if (queue)
        TAILQ_INSERT_TAIL(queue, tracked, in_queue);
}

const struct tracked *tracking_overtaken(const struct tracked *tracked)
{
    if (!keeps_order(tracked))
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
