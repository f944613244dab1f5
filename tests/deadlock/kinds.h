/* Packets that a part cannot tell apart are of one kind: they are in the same buffer, have the same
 * charge, and need the same tokens to become the same kinds. So all sizes and destinations are
 * searched at the price of those that differ. */
#ifndef TORUS_TESTS_DEADLOCK_KINDS_H
#define TORUS_TESTS_DEADLOCK_KINDS_H

#include "tests/deadlock/steps.h"

struct hop {
    uint32_t kind, needed;
};

/* Its hops are the first of its packets' steps: all in a whole search, else the last resort if that
 * stays in the part. */
struct kind {
    uint32_t buffer, charged, hop_count;
    struct hop hops[MAX_STEPS];
};

/* Any other step into a part, with a packet that takes it. It is on offer at all times. */
struct entry {
    struct hop hop;
    struct traveller example;
    uint8_t step;
};

struct kinds {
    struct table kinds, entries;
};

struct kinds kinds_of(struct routes *routes, const uint32_t *parts);
void kinds_free(struct kinds *kinds);

static inline const struct kind *kind_at(const struct kinds *kinds, uint32_t number)
{
    return table_row(&kinds->kinds, number);
}

#endif
