/* A breadth-first search of every state that the buffers can reach; see docs/internals/deadlock.md.
 */
#ifndef TORUS_TESTS_DEADLOCK_SEARCH_H
#define TORUS_TESTS_DEADLOCK_SEARCH_H

#include "tests/deadlock/steps.h"

struct move {
    struct traveller before;
    struct step step;
    int tokens; /* that the next buffer has */
};

struct verdict {
    uint32_t parts;   /* searched */
    uint32_t buffers; /* in the largest of them */
    uint64_t states;
    /* The first deadlock, if there is one: the fewest moves in its part that lead to it, and the
     * last resort of each head that is then stuck. */
    int move_count, wait_count;
    struct move *moves, *waits;
};

struct verdict search_for_deadlock(const struct problem *problem);
void verdict_free(struct verdict *verdict);

#endif
