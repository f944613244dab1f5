/* One of many short runs, and how one that fails is made small. */
#ifndef TORUS_SIM_RUN_TRIAL_H
#define TORUS_SIM_RUN_TRIAL_H

#include "sim/run/scenario.h"
#include "tb/engine/engine.h"

/* What the runs have in common. */
struct trials {
    const torus_config *given;
    const torus_sim *parent; /* lends them its RTL, so that none reads or compiles it again */
    const struct rtl_engine *shared; /* in which they run side by side with others; or NULL */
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

/* Calls `work` in each thread or, to fill the lanes of gates, many times in each. A call makes runs
 * until there are none left, and holds no lock while one goes on. */
typedef void trial_worker(struct trials trials, void *context);
void trials_side_by_side(struct trials trials, trial_worker *work, void *context);

/* Until no single setting can be simpler and the run still fail with `status`. */
void trial_shrink(struct trials trials, struct scenario *scenario, torus_status status);

#endif
