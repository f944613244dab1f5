/* Puts the operations of one pass in order, and gives them their slots. */
#ifndef TORUS_SYNTH_LANES_SCHEDULE_H
#define TORUS_SYNTH_LANES_SCHEDULE_H

#include "synth/lanes/aig.h"
#include "tb/lanes/program.h"

/* What a pass is to compute. The slot of a leaf is the number of its node. */
struct goals {
    struct bytes values; /* literal */

    /* The first values are the next ones of the leaves from this one on. The pass stores them
     * there, and computes all other values from the old ones. */
    uint32_t first_flip_flop, flip_flops;

    /* The leaves from this one on change before the results are used, so a value that is just such
     * a leaf is copied. */
    uint32_t first_changing;
};

/* Gives the slot of each value, which the caller frees. Raises `*slots` to those that it needs. */
uint32_t *schedule(const struct aig *aig, const struct goals *goals, struct pass *pass,
                   uint32_t *slots);

#endif
