#include "tb/check/tracking.h"

#include <stdlib.h>

#include "util/bits.h"

static size_t hash(uint64_t key, unsigned bits)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return key * golden_ratio >> (WORD_BITS - bits);
}

static struct packet_bucket *bucket_of_id(const struct tracking *tracking, uint64_t id)
{
    return &tracking->by_id[hash(id, tracking->id_bits)];
}

static struct promise_bucket *bucket_of_flow(const struct tracking *tracking, uint64_t flow)
{
    return &tracking->by_flow[hash(flow, tracking->flow_bits)];
}

/* SPEC R5 holds for the same hints and FIFO. A host keeps its own packets to one FIFO, and those
 * that it relays to one that may be another. */
struct promise promise_of(const struct packet *packet)
{
    const struct header *header = &packet->header;
    const uint8_t *to = header->destination;
    uint64_t way = (uint64_t)(header->vc << 24 | to[2] << 16 | to[1] << 8 | to[0]);
    uint64_t from =
        (uint64_t)((packet->sender != packet->source) << 30 | header->hints << 24 | packet->sender);
    return (struct promise){.id = packet->id, .flow = from << 32 | way};
}

bool keeps_order(const struct tracked *tracked)
{
    return !tracked->header.dynamic && !tracked->packet.malformed && !tracked->is_copy;
}

bool tracking_init(struct tracking *tracking, int nodes)
{
    tracking->id_bits = tracking->flow_bits = 1;
    while (2 * bit(tracking->flow_bits) <= (size_t)nodes * FLOW_BUCKETS_A_NODE)
        tracking->flow_bits++;
    tracking->by_id = calloc(bit(tracking->id_bits), sizeof *tracking->by_id);
    tracking->by_flow = calloc(bit(tracking->flow_bits), sizeof *tracking->by_flow);
    return tracking->by_id && tracking->by_flow;
}

void tracking_release(struct tracking *tracking)
{
    for (size_t at = 0; tracking->by_id && at < bit(tracking->id_bits); at++)
        for (struct tracked *next = LIST_FIRST(&tracking->by_id[at]); next;) {
            struct tracked *tracked = next;
            next = LIST_NEXT(tracked, by_id);
            free(tracked);
        }
    for (size_t at = 0; tracking->by_flow && at < bit(tracking->flow_bits); at++)
        for (struct promise *next = LIST_FIRST(&tracking->by_flow[at]); next;) {
            struct promise *promise = next;
            next = LIST_NEXT(promise, by_flow);
            free(promise);
        }
    free(tracking->by_id);
    free(tracking->by_flow);
}

static bool grow(struct tracking *tracking)
{
    struct packet_bucket *old = tracking->by_id;
    size_t old_count = bit(tracking->id_bits);
    struct packet_bucket *larger = calloc(2 * old_count, sizeof *larger);
    if (!larger)
        return false;
    tracking->by_id = larger;
    tracking->id_bits++;
    for (size_t at = 0; at < old_count; at++)
        for (struct tracked *next = LIST_FIRST(&old[at]); next;) {
            struct tracked *tracked = next;
            next = LIST_NEXT(tracked, by_id);
            LIST_INSERT_HEAD(bucket_of_id(tracking, tracked->packet.id), tracked, by_id);
        }
    free(old);
    return true;
}

struct tracked *tracking_add(struct tracking *tracking, struct tracked value)
{
    if (BUCKETS_A_PACKET * tracking->packets > bit(tracking->id_bits) && !grow(tracking))
        return NULL;
    struct tracked *tracked = malloc(sizeof *tracked);
    if (!tracked)
        return NULL;
    *tracked = value;
    tracked->queue = NULL;
    LIST_INSERT_HEAD(bucket_of_id(tracking, value.packet.id), tracked, by_id);
    tracking->packets++;
    return tracked;
}

void tracking_remove(struct tracking *tracking, struct tracked *tracked)
{
    LIST_REMOVE(tracked, by_id);
    free(tracked);
    tracking->packets--;
}

struct tracked *tracking_find(const struct tracking *tracking, uint64_t id)
{
    struct tracked *tracked = LIST_FIRST(bucket_of_id(tracking, id));
    while (tracked && (tracked->packet.id != id || tracked->is_copy))
        tracked = LIST_NEXT(tracked, by_id);
    return tracked;
}

struct tracked *tracking_find_copy(const struct tracking *tracking, uint64_t id, int node)
{
    struct tracked *tracked = LIST_FIRST(bucket_of_id(tracking, id));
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
    LIST_INSERT_HEAD(bucket_of_flow(tracking, kept->flow), kept, by_flow);
    return true;
}

static struct promise *find_promise(const struct tracking *tracking, const struct packet *packet)
{
    struct promise *promise = LIST_FIRST(bucket_of_flow(tracking, promise_of(packet).flow));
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

static bool is_older(const struct packet *one, const struct packet *other)
{
    return one->offered != other->offered ? one->offered < other->offered : one->id < other->id;
}

const struct tracked *tracking_oldest(const struct tracking *tracking)
{
    const struct tracked *oldest = NULL;
    for (size_t at = 0; at < bit(tracking->id_bits); at++)
        for (const struct tracked *tracked = LIST_FIRST(&tracking->by_id[at]); tracked;
             tracked = LIST_NEXT(tracked, by_id))
            if (!oldest || is_older(&tracked->packet, &oldest->packet))
                oldest = tracked;
    return oldest;
}
