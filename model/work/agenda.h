/* What is due in a node's part of a schedule, soonest first. */
#ifndef TORUS_WORK_AGENDA_H
#define TORUS_WORK_AGENDA_H

#include "bytes.h"
#include "hardware.h"

/* Within a cycle they come in this order, and then in that of their steps. */
enum item_kind { ITEM_ARRIVAL, ITEM_END, ITEM_BEGINNING, ITEM_READY /* + a step's kind */ };

struct item {
    int64_t cycle;
    uint32_t step;
    uint32_t turn; /* of an arrival */
    int kind;
};

/* An agenda is a heap of items in a `struct bytes`. */
void agenda_add(struct bytes *agenda, struct item item);
struct item agenda_take(struct bytes *agenda);

static inline int64_t agenda_next(const struct bytes *agenda)
{
    return agenda->size > 0 ? ((const struct item *)agenda->data)->cycle : NEVER;
}

#endif
