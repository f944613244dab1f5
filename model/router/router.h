/* One router's state. Nothing in it counts cycles: what is busy says when it will be free. */
#ifndef TORUS_ROUTER_ROUTER_H
#define TORUS_ROUTER_ROUTER_H

#include "model/router/arbiter.h"
#include "model/router/pool.h"
#include "util/bits.h"

enum {
    /* Targets 0 to 5 are the output ports, and reception FIFO r is target PORTS + r. */
    TARGET_DISCARD = PORTS + MAX_RECEIVE_PORTS,
    MAX_TRANSFERS = 4,
    MAX_QUEUES = MAX_INJECT_PORTS + PORTS * MAX_VCS,
    MAX_ROOM = 4,
    LINK_CLAIM_DELAY = 2 /* from a claim to its frame's start (SPEC K6) */
};

/* A neighbour is known by its index in the network, or in another part by FAR_NEIGHBOR + its id. */
#define FAR_NEIGHBOR (UINT32_C(1) << 31)
#define NO_NEIGHBOR ((uint32_t)NO_NODE)

struct queue {
    struct packet_list packets; /* those not yet present too */
    int64_t ready_from;         /* SPEC A3 */
};

/* An injection FIFO is a source whose one queue is its VC 0. */
struct source {
    int64_t transfer_free_from; /* the soonest of an input's transfers (SPEC A2) */
    uint16_t occupied;          /* the VCs with a packet present */
    uint16_t aged;              /* those that are not fresh (SPEC S3) */
    struct longest_first_arbiter arbiter;
    uint8_t present[MAX_VCS];
};

/* A reception FIFO is a target whose tokens are those of its VC 0. */
struct target {
    /* For the choose stage; a cycle later for the grant stage (SPEC A2). NEVER while the
     * retransmission FIFO is too full (SPEC K7). */
    int64_t free_from;
    uint16_t waiters;    /* the sources that sleep until tokens come back */
    uint16_t requesters; /* empty outside the grant stage */
    uint8_t tokens[MAX_VCS];
    struct longest_first_arbiter input_arbiter;
    uint8_t roomiest_vc; /* as a room_bid, so with the port's room (SPEC T7, A7) */
    uint8_t pointer;     /* of the round-robin arbiter, as a source number */
    uint8_t credit;      /* SPEC A6 */
    bool claimed;        /* its latest frame is the link's own (SPEC K6); for explanations only */
};

/* Arrays go by transfer and by VC first, so that those in little use stay out of the cache. */
struct router {
    _Alignas(CACHE_LINE) struct target targets[TARGET_DISCARD];
    uint32_t neighbor[PORTS];
    uint8_t neighbor_coordinate[PORTS];
    uint8_t raised, flagged; /* rings, by port (SPEC S4) */
    bool frozen;             /* SPEC S6 */
    struct source sources[MAX_SOURCES];
    int64_t later_transfers[MAX_TRANSFERS - 1][PORTS]; /* when the others are free, in order */
    uint16_t starved[MAX_SOURCES];
    struct wide_port *wide; /* see vcs.h */
    struct queue queues[MAX_QUEUES];
};

/* The injection FIFOs, then the inputs' VC 0, then their VC 1, and so on. */
static inline unsigned queue_index(unsigned source, unsigned vc)
{
    return PORTS * vc + (MAX_SOURCES - 1 - source);
}

static inline bool is_port(unsigned source_or_target)
{
    return source_or_target < PORTS;
}

#endif
