#include "tb/check/tracking.h"

#include <stdlib.h>

static size_t bucket_count(const struct tracking *tracking)
{
    return (size_t)1 << tracking->bucket_bits;
}

static struct bucket *bucket(const struct tracking *tracking, uint64_t key)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return &tracking->buckets[key * golden_ratio >> (64 - tracking->bucket_bits)];
}

struct promise promise_of(const struct packet *packet)
{
    const uint8_t *to = packet->header.destination;
    uint64_t way = (uint64_t)(packet->header.vc << 24 | to[2] << 16 | to[1] << 8 | to[0]);
    return (struct promise){.id = packet->id, .flow = (uint64_t)packet->sender << 32 | way};
}

bool keeps_order(const struct tracked *tracked)
{
    return !tracked->header.dynamic && !tracked->packet.malformed && !tracked->is_copy;
}

bool tracking_init(struct tracking *tracking, int nodes)
{
    tracking->bucket_bits = 1;
    while (2 * bucket_count(tracking) <= (size_t)nodes * TRACKING_BUCKETS_A_NODE)
        tracking->bucket_bits++;
    tracking->buckets = calloc(bucket_count(tracking), sizeof *tracking->buckets);
    return tracking->buckets;
}

void tracking_release(struct tracking *tracking)
{
    for (size_t at = 0; tracking->buckets && at < bucket_count(tracking); at++) {
        for (struct tracked *next = LIST_FIRST(&tracking->buckets[at].by_id); next;) {
            struct tracked *tracked = next;
            next = LIST_NEXT(tracked, by_id);
            free(tracked);
        }
        for (struct promise *next = LIST_FIRST(&tracking->buckets[at].by_flow); next;) {
            struct promise *promise = next;
            next = LIST_NEXT(promise, by_flow);
            free(promise);
        }
    }
    free(tracking->buckets);
}

struct tracked *tracking_add(struct tracking *tracking, struct tracked value)
{
    struct tracked *tracked = malloc(sizeof *tracked);
    if (!tracked)
        return NULL;
    *tracked = value;
    tracked->queue = NULL;
    LIST_INSERT_HEAD(&bucket(tracking, value.packet.id)->by_id, tracked, by_id);
    return tracked;
}

void tracking_remove(struct tracked *tracked)
{
    LIST_REMOVE(tracked, by_id);
    free(tracked);
}

struct tracked *tracking_find(const struct tracking *tracking, uint64_t id)
{
    struct tracked *tracked = LIST_FIRST(&bucket(tracking, id)->by_id);
    while (tracked && (tracked->packet.id != id || tracked->is_copy))
        tracked = LIST_NEXT(tracked, by_id);
    return tracked;
}

struct tracked *tracking_find_copy(const struct tracking *tracking, uint64_t id, int node)
{
    struct tracked *tracked = LIST_FIRST(&bucket(tracking, id)->by_id);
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

bool tracking_promise(struct tracking *tracking, const struct promise *promise)
{
    struct promise *kept = malloc(sizeof *kept);
    if (!kept)
        return false;
    *kept = *promise;
    LIST_INSERT_HEAD(&bucket(tracking, kept->flow)->by_flow, kept, by_flow);
    return true;
}

static struct promise *find_promise(const struct tracking *tracking, const struct packet *packet)
{
    struct promise *promise = LIST_FIRST(&bucket(tracking, promise_of(packet).flow)->by_flow);
    while (promise && promise->id != packet->id)
        promise = LIST_NEXT(promise, by_flow);
    return promise;
}

const struct promise *tracking_overtaken(const struct tracking *tracking,
                                         const struct packet *packet)
{
    const struct promise *own = find_promise(tracking, packet);
    /* Chains grow at the front, so what follows was injected earlier. */
    const struct promise *earlier = own ? LIST_NEXT(own, by_flow) : NULL;
    while (earlier && earlier->flow != own->flow)
        earlier = LIST_NEXT(earlier, by_flow);
    return earlier;
}

void tracking_fulfil(struct tracking *tracking, const struct packet *packet)
{
    struct promise *promise = find_promise(tracking, packet);
    if (promise)
        LIST_REMOVE(promise, by_flow);
    free(promise);
}

const struct tracked *tracking_oldest(const struct tracking *tracking)
{
    const struct tracked *oldest = NULL;
    for (size_t at = 0; at < bucket_count(tracking); at++)
        for (const struct tracked *tracked = LIST_FIRST(&tracking->buckets[at].by_id); tracked;
             tracked = LIST_NEXT(tracked, by_id))
            if (!oldest || tracked->packet.offered < oldest->packet.offered)
                oldest = tracked;
    return oldest;
}
