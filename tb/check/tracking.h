/* Every packet in a part of the network, by id, and the buffer in which the pins last showed it. */
#ifndef TORUS_TB_CHECK_TRACKING_H
#define TORUS_TB_CHECK_TRACKING_H

#include <sys/queue.h>

#include "model/common/packet.h"

enum { INJECTED = -1 };

struct tracked {
    LIST_ENTRY(tracked) by_id;
    struct packet packet; /* as its host sent it */
    struct header header; /* as it should be now, with the hints that the hardware sets */
    int node;
    int port; /* the input that it came by, or INJECTED */
    int hops;
    int64_t since;      /* its first beat on that link, or its last into the injection FIFO */
    int64_t set_out;    /* its first beat on that link, or into the injection FIFO */
    int64_t first_from; /* when the packet before it left its queue */
    bool is_copy;       /* a deposit that `node` is to receive, in no queue */
    struct queue *queue;
    TAILQ_ENTRY(tracked) in_queue;
};

/* A deterministic packet's place in its flow (SPEC R5). Its destination's part keeps this. */
struct promise {
    uint64_t id, flow;
    LIST_ENTRY(promise) by_flow;
};

TAILQ_HEAD(queue, tracked);

LIST_HEAD(packet_bucket, tracked);
LIST_HEAD(promise_bucket, promise);

/* Two hash tables. The first grows with its packets, so that it stays in the cache if they are few.
 */
struct tracking {
    struct packet_bucket *by_id;
    struct promise_bucket *by_flow;
    unsigned id_bits, flow_bits;
    size_t packets;
};

/* The first table doubles once it has fewer buckets than this for each packet. */
enum { BUCKETS_A_PACKET = 4, FLOW_BUCKETS_A_NODE = 64 };

/* These three give false or NULL without memory. What is added is in no queue. */
bool tracking_init(struct tracking *tracking, int nodes);
struct tracked *tracking_add(struct tracking *tracking, struct tracked value);
bool tracking_promise(struct tracking *tracking, const struct promise *promise);

void tracking_release(struct tracking *tracking);
void tracking_remove(struct tracking *tracking, struct tracked *tracked); /* which is in no queue */
struct tracked *tracking_find(const struct tracking *tracking, uint64_t id);
struct tracked *tracking_find_copy(const struct tracking *tracking, uint64_t id, int node);

/* Out of its queue, if it is in one, and to the end of `queue`, unless that is NULL. */
void tracking_move(struct tracked *tracked, struct queue *queue, int64_t cycle);

bool keeps_order(const struct tracked *tracked);
struct promise promise_of(const struct packet *packet);

/* For a packet that keeps order: the promise of one that was to arrive before it, or NULL. */
const struct promise *tracking_overtaken(const struct tracking *tracking,
                                         const struct packet *packet);
void tracking_fulfil(struct tracking *tracking, const struct packet *packet);

/* The packet offered first, or NULL. Visits all. */
const struct tracked *tracking_oldest(const struct tracking *tracking);

#endif
