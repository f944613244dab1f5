/* The routers as they were in the last few cycles. A start shows two cycles after the choice that
 * led to it, so explaining one means looking back. */
#ifndef TORUS_ROUTER_HISTORY_H
#define TORUS_ROUTER_HISTORY_H

#include "model/router/network.h"

enum { HISTORY_CYCLES = START_DELAY + 1 };

struct snapshot {
    struct router router;
    uint16_t halted_vcs[PORTS]; /* by a bad packet (SPEC K9) */
};

struct history {
    struct snapshot *snapshots[HISTORY_CYCLES];
    bool *taken[HISTORY_CYCLES];
};

void history_lay_out(struct history *history, struct arena *arena, size_t nodes);

/* Call after every cycle from 0 on, for each node that may have to be explained. */
void history_record(struct history *history, const struct network *network, uint32_t node,
                    int64_t cycle);

/* NULL if no queue of the node was occupied or halted in that cycle, which may be negative. */
const struct snapshot *history_at(const struct history *history, uint32_t node, int64_t cycle);

#endif
