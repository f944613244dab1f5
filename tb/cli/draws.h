/* The random networks and work of `torus cosim --seeds`. */
#ifndef TORUS_CLI_DRAWS_H
#define TORUS_CLI_DRAWS_H

#include <stdio.h>

#include "torus/torus.h"

enum { DRAWN_SETTINGS = 21 };

/* For each setting, which of its choices; a lower one is never the harder to understand. */
struct draws {
    uint64_t seed;
    int choice[DRAWN_SETTINGS];
};

struct draws draws_of_seed(uint64_t seed);

/* Steps one choice through its lower ones: gives the lowest after `from` that is another value, or
 * the present choice if there is none. Begin with -1. */
int draws_next_simpler(const struct draws *draws, int setting, int from);

/* `given`, and each draw that it does not set and that fits the rest. The caller frees `*config`.
 * If `flags` is not NULL, the draws that differ from the default are written to it. */
torus_status draws_apply(const struct draws *draws, const torus_config *given,
                         torus_config **config, FILE *flags);

#endif
