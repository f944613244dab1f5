/* Stimulus that takes all counters of a router with direct links past 2^17. Random traffic would
 * need several times as long, since it seldom uses some VCs. */
#ifndef TORUS_TESTS_MUTANTS_COUNTING_H
#define TORUS_TESTS_MUTANTS_COUNTING_H

#include "tb/node/bfm.h"

enum { COUNTING_GOAL = 1 << 17, COUNTING_DEADLINE = 32 * COUNTING_GOAL };

struct counting {
    int short_counters;             /* that have yet to be read at the goal */
    bool has_passed[UINT8_MAX + 1]; /* by address */
};

/* Takes over a new bus functional model, which then never resets and sends nothing of its own. */
struct counting counting_start(struct bfm *bfm);

/* Call these before and after each clock edge. */
void counting_send(struct bfm *bfm);
void counting_watch(struct counting *counting, const struct input_pins *inputs,
                    const struct output_pins *outputs);

#endif
