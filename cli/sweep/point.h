/* One point of a sweep: a run's results, with confidence intervals and a check of its warm-up. */
#ifndef TORUS_CLI_SWEEP_POINT_H
#define TORUS_CLI_SWEEP_POINT_H

#include <signal.h>

#include "model/settings/config.h"
#include "util/json.h"

struct point_order {
    torus_config *config; /* its warmup and cycles may be changed */
    bool is_on_curve;     /* one of many, so it gets less time to settle */
    const volatile sig_atomic_t *interrupted;
};

/* `*point` is NULL if it is interrupted. A run that finds a failure is a point too. */
torus_status point_measure(struct point_order order, json_t **point);

/* store.c. The same, but a point that was measured before comes from the cache. */
torus_status point_get(struct point_order order, json_t **point);

static inline double point_setting(const json_t *point, const char *key)
{
    return figure(json_object_get(point, "settings"), key);
}

enum { MOST_LOADS = 10 };

struct loads {
    double loads[MOST_LOADS];
    int count;
};

/* curve.c chooses the loads of a curve, a few at a time, so that they close in on saturation.
 * `points` are those so far, by load. `top` is the load at the bound. Gives none once it is done.
 */
struct loads curve_next_loads(const json_t *points, double top);

/* The highest load below which the network always kept up. NaN if it did at every load, or none. */
double curve_saturation(const json_t *points);

/* To three digits, and at most what a node can offer. */
double round_load(double load);

#endif
