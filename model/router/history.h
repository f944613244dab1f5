/* The routers as they were in the last few cycles. A start shows two cycles after the choice that
 * led to it, so explaining one means looking back. */
#ifndef TORUS_ROUTER_HISTORY_H
#define TORUS_ROUTER_HISTORY_H

#include "network.h"

enum { HISTORY_CYCLES = START_DELAY + 1 };

struct history {
    struct router *routers[HISTORY_CYCLES];
    bool *occupied[HISTORY_CYCLES];
};

void history_lay_out(struct history *history, struct arena *arena, size_t nodes);

/* Call after every cycle from 0 on. */
void history_record(struct history *history, const struct network *network, int64_t cycle);

/* NULL if no packet was present at the node in that cycle, which may be negative. */
const struct router *history_router(const struct history *history, uint32_t node, int64_t cycle);

#endif
