/* The packets that a node offers under a pattern, as a sequence that is worked out one packet at a
 * time. However long a source queue grows, only its head takes memory. */
#ifndef TORUS_TRAFFIC_SOURCE_H
#define TORUS_TRAFFIC_SOURCE_H

#include "model/common/packet.h"
#include "model/traffic/plan.h"

/* Beside the plan's queues: where packets go that no route serves. */
enum { QUEUE_UNREACHABLE = MAX_INJECT_PORTS };

/* The head of one of a node's queues. All walk the node's one sequence, and each skips the
 * others' packets. */
struct offer {
    int64_t cycle; /* NEVER once the queue has run out */
    int64_t index;
    int64_t clock; /* steady traffic: `cycle` with its fraction */
    int32_t aim;   /* the pattern's destination, which a deposit packet moves onto a line */
    int32_t destination;
    struct header header;
    uint8_t queue, role;
    bool malformed;
    uint16_t fifos; /* those that it may go into */
    uint16_t queue_fifos;
};

struct offer offer_first(const struct plan *plan, int node, int queue);
void offer_advance(const struct plan *plan, int node, struct offer *offer);

/* The cycle and the size of the next packet of a table's flow. `offer` starts with the index -1. */
void offer_advance_flow(const struct plan *plan, uint32_t flow, struct offer *offer);

/* For messages: only what the shares of the settings decide about number `index` of a node. */
struct offer offer_draw(const struct plan *plan, int node, int64_t index);

/* Whether it deposits. If so, `destination` moves onto a line through the node. */
bool offer_draw_deposit(const struct network_settings *network,
                        const struct traffic_settings *traffic, int node, int64_t index,
                        int32_t *destination);

#endif
