/* The messages that wait at their sources, be they of a trace, a schedule or a program.
 *
 * A node has a queue for each set of links by which its messages leave, and the queues take turns
 * packet by packet. So a message waits only behind those that need the same links. */
#ifndef TORUS_TRAFFIC_OUTBOX_H
#define TORUS_TRAFFIC_OUTBOX_H

#include "model/common/boundary.h"
#include "model/traffic/source.h"

struct send {
    int64_t cycle;
    struct length length;
    int32_t destination;
    bool deposit;
    enum hint_mode way;   /* round a ring of two nodes */
    int64_t packets_sent; /* a restart may leave some behind it */
};

/* A waiting message is kept as its id alone, since a trace may offer millions at once. */
struct send_lookup {
    const void *user;
    struct send (*find)(const void *user, int node, uint32_t id);
};

/* One packet of a message. */
struct segment {
    struct offer offer;
    uint32_t message;
    int64_t packet; /* its number within the message */
    bool is_last;
};

struct outboxes;

/* NULL without memory. `plan` must outlive it. */
struct outboxes *outboxes_new(const struct plan *plan, struct span own, struct send_lookup lookup);
void outboxes_free(struct outboxes *outboxes);

/* What it allocates for each node, beside the messages. */
size_t outboxes_node_bytes(void);

/* Queues a message whose cycle has come, and that a route serves. Gives false without memory. */
bool outbox_post(struct outboxes *outboxes, int node, uint32_t id);

/* The cycle of a message that waits for any of the `open` injection FIFOs: the earliest, or any up
 * to `offered_by`. NEVER if there is none. */
int64_t outbox_first_offer(const struct outboxes *outboxes, int node, unsigned open,
                           int64_t offered_by);

/* Gives a packet of such a message, if one was offered by then. */
bool outbox_take(struct outboxes *outboxes, int node, unsigned open, int64_t offered_by,
                 struct segment *segment);

#endif
