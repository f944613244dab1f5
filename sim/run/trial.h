/* One of many short runs, and how one that fails is made small. */
#ifndef TORUS_SIM_RUN_TRIAL_H
#define TORUS_SIM_RUN_TRIAL_H

#include "sim/run/scenario.h"

/* What the runs have in common. */
struct trials {
    const torus_config *given;
    const torus_sim *parent; /* lends them its RTL, so that none reads or compiles it again */
};

struct trial {
    torus_status status;
    int64_t router_cycles, packets;
};

/* `flags` is as for scenario_apply. */
torus_status trial_new(struct trials trials, const struct scenario *scenario, FILE *flags,
                       torus_sim **sim);

/* Runs a new one to the end, and writes no file. The caller frees `*kept`, unless `kept` is NULL.
 */
struct trial trial_run(struct trials trials, const struct scenario *scenario, FILE *flags,
                       torus_sim **kept);

/* Until no single setting can be simpler and the run still fail with `status`. */
void trial_shrink(struct trials trials, struct scenario *scenario, torus_status status);

#endif
