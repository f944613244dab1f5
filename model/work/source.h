/* The packets that a node offers, as a sequence that is worked out one packet at a time. However
 * long a source queue grows, only its head takes memory. */
#ifndef TORUS_WORK_SOURCE_H
#define TORUS_WORK_SOURCE_H

#include "packet.h"
#include "plan.h"

/* Beside the plan's queues: where packets go that no route serves. */
enum { QUEUE_UNREACHABLE = MAX_INJECT_PORTS };

/* The head of one of a node's queues. All walk the node's one sequence, and each skips the
 * others' packets. */
struct offer {
    int64_t cycle; /* NEVER once the queue has run out */
    int64_t index;
    union {
        int64_t clock; /* steady traffic: `cycle` with its fraction */
        struct {
            uint32_t message, packet; /* a trace: what comes next */
        };
    };
    int32_t aim; /* the pattern's destination, which a deposit packet moves onto a line */
    int32_t destination;
    struct header header;
    uint8_t queue, role;
    bool malformed;
    uint16_t fifos; /* those that it may go into */
    uint16_t queue_fifos;
};

struct offer offer_first(const struct plan *plan, int node, int queue);
void offer_advance(const struct plan *plan, int node, struct offer *offer);

/* Which of a trace's messages the offer is a packet of. */
uint32_t offer_trace_message(const struct plan *plan, int node, const struct offer *offer);

/* One packet of a message that a route serves, as number `index` of its source's sequence. */
struct offer offer_of_message(const struct plan *plan, const struct message *message,
                              int64_t packet, int64_t index);

#endif
