/* Every packet in flight, by id, and the buffer in which the pins last showed it. */
#ifndef TORUS_CHECK_TRACKING_H
#define TORUS_CHECK_TRACKING_H

#include <sys/queue.h>

#include "packet.h"

enum { INJECTED = -1 };

struct tracked {
    struct packet packet; /* as its host sent it */
    struct header header; /* as it should be now, with the hints that the hardware sets */
    int node;
    int port; /* the input that it came by, or INJECTED */
    int hops;
    int64_t since; /* its first beat on that link, or its last into the injection FIFO */
    struct queue *queue;
    TAILQ_ENTRY(tracked) in_queue;
    LIST_ENTRY(tracked) by_id;
    LIST_ENTRY(tracked) by_flow; /* deterministic packets only */
};

TAILQ_HEAD(queue, tracked);
LIST_HEAD(chain, tracked);

struct tracking {
    struct chain *by_id;
    struct chain *by_flow;
    unsigned bucket_bits;
};

enum { TRACKING_BUCKETS_A_NODE = 128 };

/* Both give false or NULL without memory. */
bool tracking_init(struct tracking *tracking, int nodes);
struct tracked *tracking_add(struct tracking *tracking, const struct packet *packet);

void tracking_release(struct tracking *tracking);
void tracking_remove(struct tracked *tracked);
struct tracked *tracking_find(const struct tracking *tracking, uint64_t id);

/* Out of its queue, if it is in one, and to the end of `queue`, unless that is NULL. */
void tracking_move(struct tracked *tracked, struct queue *queue);

/* A packet still in flight that SPEC R5 promises will arrive before this one, or NULL. */
const struct tracked *tracking_overtaken(const struct tracked *tracked);

/* The packet offered first, or NULL. Visits all. */
const struct tracked *tracking_oldest(const struct tracking *tracking);

#endif
