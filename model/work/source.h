/* The packets that a node offers, as a sequence that is worked out one packet at a time. However
 * long a source queue grows, only its head takes memory. */
#ifndef TORUS_WORK_SOURCE_H
#define TORUS_WORK_SOURCE_H

#include "settings.h"
#include "trace.h"

/* What the sequences of all nodes follow from. */
struct plan {
    const struct settings *settings;
    const struct trace *trace;
    int nodes;
    int64_t end; /* nothing is offered or taken from this cycle on */
    double mean_chunks;
    double mean_gap;
    int size_count;
    uint8_t sizes[MAX_CHUNKS];
};

/* The head of a node's ordinary or priority queue. Both walk the node's one sequence, and each
 * skips the other's packets. */
struct offer {
    int64_t cycle; /* NEVER once the queue has run out */
    int64_t index;
    union {
        int64_t clock; /* steady traffic: `cycle` with its fraction */
        struct {
            uint32_t message, packet; /* a trace: what comes next */
        };
    };
    int32_t destination;
    uint8_t chunks;
    bool priority, dynamic, malformed;
};

struct amount {
    int64_t packets;
    double chunks;
};

struct plan plan_make(const struct settings *settings, const struct trace *trace);

/* What a node offers before cycle `until` in finite traffic, without walking its packets.
 * For alltoall the chunks are those of packets of the mean size. */
struct amount plan_finite_offers(const struct plan *plan, int node, int64_t until);

struct offer offer_first(const struct plan *plan, int node, bool priority);
void offer_advance(const struct plan *plan, int node, struct offer *offer);

#endif
