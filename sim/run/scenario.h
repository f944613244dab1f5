/* The networks and work of `torus cosim --seeds` and of the qualifying runs. */
#ifndef TORUS_SIM_RUN_SCENARIO_H
#define TORUS_SIM_RUN_SCENARIO_H

#include <stdio.h>

#include "model/common/geometry.h"
#include "torus/torus.h"

enum { DRAWN_SETTINGS = 21 };

struct scenario {
    uint64_t seed;
    struct label value[DRAWN_SETTINGS];
};

struct scenario scenario_of_seed(uint64_t seed);

/* From words such as "dims=8 load=2". All other settings take their simplest value. */
struct scenario scenario_of_words(uint64_t seed, const char *words);

/* Makes the run that many times as long. */
void scenario_stretch(struct scenario *scenario, int factor);

/* The values that are simpler than a setting's present one, the simplest first; NULL after them. */
const char *scenario_simpler(const struct scenario *scenario, int setting, int index);

/* `given`, and each draw that it does not set and that fits the rest. The caller frees `*config`.
 * If `flags` is not NULL, the draws that differ from the default are written to it. */
torus_status scenario_apply(const struct scenario *scenario, const torus_config *given,
                            torus_config **config, FILE *flags);

#endif
