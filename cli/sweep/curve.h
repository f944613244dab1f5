/* Chooses the loads of a curve, a few at a time, so that they close in on saturation. */
#ifndef TORUS_CLI_SWEEP_CURVE_H
#define TORUS_CLI_SWEEP_CURVE_H

#include <jansson.h>

enum { MOST_LOADS = 10 };

struct loads {
    double loads[MOST_LOADS];
    int count;
};

/* `points` are those so far, by load. `top` is the load at the bound. Gives none once it is done.
 */
struct loads curve_next_loads(const json_t *points, double top);

/* The highest load below which the network always kept up. NaN if it did at every load, or none. */
double curve_saturation(const json_t *points);

/* To three digits, and at most what a node can offer. */
double round_load(double load);

#endif
