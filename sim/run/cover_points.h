/* The cover points that some runs of one compiled router have reached, and the rules behind them.
 */
#ifndef TORUS_SIM_RUN_COVER_POINTS_H
#define TORUS_SIM_RUN_COVER_POINTS_H

#include <jansson.h>

#include "tb/verilator/plugin_api.h"
#include "torus/torus.h"

/* It starts as zeros, and its owner frees `counts`. */
struct cover_points {
    struct cover_count *counts;
    size_t size;
};

/* Adds what these routers have counted, if their plugin counts. */
torus_status cover_points_add(struct cover_points *points, const struct plugin_api *plugin,
                              struct routers *routers);

/* Each has `hit`, `total` and the names of the `missed`. A point such as t2_refused_at_15 belongs
 * to the rule T2, and a rule is reached if any of its points is. */
json_t *cover_points_to_json(const struct cover_points *points);
json_t *cover_rules_to_json(const struct cover_points *points);

#endif
