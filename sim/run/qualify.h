/* The qualifying runs, which RTL gets if it differs from the installed one. A run checks only the
 * logic that its traffic reaches; these are chosen to reach all of it. */
#ifndef TORUS_SIM_RUN_QUALIFY_H
#define TORUS_SIM_RUN_QUALIFY_H

#include <jansson.h>

#include "model/common/settings.h"
#include "sim/run/scenario.h"
#include "tb/engine/engine.h"
#include "tb/node/node_bench.h"
#include "torus/torus.h"

struct qualification {
    bool is_tried, is_remembered;
    json_t *results;   /* of a pass, or NULL */
    torus_sim *base;   /* the parent of the runs */
    torus_sim *failed; /* the first that failed, made small, or NULL */
};

struct qualify_progress {
    int runs, runs_done;
    int failed_run; /* counted from 1, once it is known and is to be made small; else 0 */
};

/* Called after each run, by one thread at a time. Gives false to stop, with no verdict. */
typedef bool qualify_observer(struct qualify_progress progress);

/* Qualifies the RTL of a simulation that has not failed, once and only if it needs that. A failure
 * becomes the simulation's. `observe` may be NULL. */
torus_status sim_qualify(torus_sim *sim, qualify_observer *observe);

void qualification_release(struct qualification *qualification);

/* The result `qualification`. */
json_t *sim_qualification_to_json(const torus_sim *sim);

struct planned_run {
    bool is_one_router; /* under `stimulus`; else a network by `scenario` */
    struct scenario scenario;
    struct stimulus stimulus;
};

/* qualify_plan.c: which runs a router gets. They follow from the hardware and the check alone. Two
 * networks come first, as their reports say the most; then the one router, which finds a bug
 * soonest. */
int plan_count(const struct settings *settings);
struct planned_run plan_run(const struct settings *settings, int number);

/* cover_points.c. It starts as zeros, and its owner frees `counts`. */
struct cover_points {
    struct cover_count *counts;
    size_t size;
};

/* Adds what these routers have counted, if their plugin counts. */
torus_status cover_points_add(struct cover_points *points, const struct rtl_engine *engine,
                              struct routers *routers);

/* Each has `hit`, `total` and the names of the `missed`. A point such as t2_refused_at_15 belongs
 * to the rule T2, and a rule is reached if any of its points is. */
json_t *cover_points_to_json(const struct cover_points *points);
json_t *cover_rules_to_json(const struct cover_points *points);

#endif
