/* The contents of a buffer, as one number.
 *
 * A head with no hop in the part leaves at once. That hides no deadlock: such a head is in none,
 * and the tokens that it frees forbid no move. */
#ifndef TORUS_TESTS_DEADLOCK_QUEUES_H
#define TORUS_TESTS_DEADLOCK_QUEUES_H

#include "tests/deadlock/kinds.h"

enum { EMPTY = 0 };

struct contents {
    uint32_t before, last; /* all but the last packet, and that one's kind */
    uint32_t head;         /* a kind */
    uint32_t charged;
};

struct queues {
    const struct kinds *kinds;
    struct table contents;
};

/* Free its table. */
struct queues queues_new(const struct kinds *kinds);

uint32_t queue_with(struct queues *queues, uint32_t queue, uint32_t kind);
uint32_t queue_without_head(struct queues *queues, uint32_t queue);

static inline const struct contents *contents_of(const struct queues *queues, uint32_t queue)
{
    return table_row(&queues->contents, queue);
}

#endif
