/* A copy of the RTL with bugs planted in it. One compiled router has them all, and a variable of
 * the environment switches one on. */
#ifndef TORUS_TESTS_SIM_RUN_PLANTED_H
#define TORUS_TESTS_SIM_RUN_PLANTED_H

#include "tests/support/runs.h"

#define PLANTED "--preset noc --rtl 'my rtl' "

enum bug {
    NO_BUG,
    BUBBLE_THRESHOLD,
    LOST_TOKEN,
    HINT_KEPT,
    FLIPPED_BIT,
    ARBITER_ORDER,
    DEAD_PORT,
    ASSERTION,
    MISSING_RESET,
    FLAG_NOT_CLEARED,
    FLAG_NOT_RESET
};

/* A group's setup: enters a scratch folder, and writes "my rtl". */
int plant_bugs(void **state);

/* For the runs that follow. */
void switch_on(enum bug bug);

#endif
