/* What is due in a node's part of a schedule, soonest first. */
#ifndef TORUS_APPS_EVENT_QUEUE_H
#define TORUS_APPS_EVENT_QUEUE_H

#include "model/common/hardware.h"
#include "util/bytes.h"

/* Within a cycle they come in this order, and then in that of their steps. */
enum item_kind { ITEM_ARRIVAL, ITEM_END, ITEM_BEGINNING, ITEM_READY /* + a step's kind */ };

struct item {
    int64_t cycle;
    uint32_t step;
    uint32_t turn; /* of an arrival */
    int kind;
};

/* An event queue is a heap of items in a `struct bytes`. */
void event_queue_add(struct bytes *queue, struct item item);
struct item event_queue_take(struct bytes *queue);

static inline int64_t event_queue_next(const struct bytes *queue)
{
    return queue->size > 0 ? ((const struct item *)queue->data)->cycle : NEVER;
}

#endif
