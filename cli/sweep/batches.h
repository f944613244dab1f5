/* The method of batch means: a mean's confidence interval, from one run. */
#ifndef TORUS_CLI_SWEEP_BATCHES_H
#define TORUS_CLI_SWEEP_BATCHES_H

#include <stdbool.h>

enum { SLICES = 40 };

/* The mean is that of all sums over all weights. */
struct series {
    double sum[SLICES], weight[SLICES];
};

/* Half the width of its 95% interval; NaN without any weight. */
double series_interval(const struct series *series);

/* Whether a slice says so much of the next that the interval would be too narrow. */
bool series_is_correlated(const struct series *series);

/* Whether its beginning differs from the rest, as after too short a warm-up. */
bool series_is_warming_up(const struct series *series);

#endif
