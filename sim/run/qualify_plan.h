/* Which qualifying runs a router gets. */
#ifndef TORUS_SIM_RUN_QUALIFY_PLAN_H
#define TORUS_SIM_RUN_QUALIFY_PLAN_H

#include "model/common/settings.h"
#include "sim/run/scenario.h"
#include "tb/node/node_bench.h"

struct planned_run {
    bool is_one_router; /* under `stimulus`; else a network by `scenario` */
    struct scenario scenario;
    struct stimulus stimulus;
};

/* They follow from the hardware and the check alone. Two networks come first, as their
 * reports say the most; then the one router, which finds a bug soonest. */
int plan_count(const struct settings *settings);
struct planned_run plan_run(const struct settings *settings, int number);

#endif
