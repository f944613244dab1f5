/* The starvation guard (SPEC S1 to S6). A tick looks at every queue; between ticks a node is
 * reviewed only in the cycles in which its part of the guard changes. */
#ifndef TORUS_ROUTER_GUARD_H
#define TORUS_ROUTER_GUARD_H

#include "model/common/calendar.h"
#include "model/common/network_settings.h"
#include "model/router/delay_line.h"

struct network;

/* What the choose stage reads is in `struct router`. Flags have two bits for each port. */
struct watch {
    uint16_t due[MAX_SOURCES];          /* the VCs that are due or starved */
    uint16_t next_starved[MAX_SOURCES]; /* as are all `next`, for the cycle after a review */
    uint16_t held;
    uint16_t flags_out, next_flags_out;
    uint8_t next_raised;
    bool next_frozen;
    uint8_t wrapping_ports;
};

struct guard {
    int64_t period; /* 0 without the guard */
    int64_t next_tick;
    bool tick_matters; /* false while every head is known to be due or starved */
    struct watch *watches;
    struct calendar reviews; /* by node */
    struct calendar freezes; /* likewise */
    struct delay_line flags; /* changes on their way to a port, in `tokens` */
};

void guard_lay_out(struct guard *guard, struct arena *arena,
                   const struct network_settings *settings, size_t nodes);

/* SPEC S5, from the node's registers. */
void guard_find_wraps(struct network *network, uint32_t node);

/* After the arrivals, and before the starts, since a head stays one through its start (SPEC S3). */
void guard_stage(struct network *network);

/* Just before the choose stage, since a reserved port goes by the tokens of its cycle (SPEC S6). */
void freeze_stage(struct network *network);

/* Has this cycle's freeze stage look at a node whose freeze may begin or end. */
void guard_check_freeze(struct network *network, uint32_t node);

int64_t guard_next_cycle(const struct guard *guard);

/* The queue is fresh from the next cycle. */
void guard_refresh(struct network *network, int64_t cycle, uint32_t node, unsigned source,
                   unsigned vc);

/* `port` of a node or a neighbour holds `flags` from `cycle`, which is no earlier than that of the
 * last call. */
void guard_hold(struct network *network, int64_t cycle, uint32_t node, unsigned port,
                unsigned flags);

#endif
