#include "cli/sweep/batches.h"

#include <math.h>

enum { BATCHES = 10, BATCH_SLICES = SLICES / BATCHES };

/* Student's t: for 95% at 9 degrees of freedom, and for 99% at 8. */
static const double T_OF_INTERVAL = 2.262;
static const double T_OF_WARMUP = 3.355;

/* With less than this between slices, batches of four have under 0.2 between them. */
static const double MOST_CORRELATION = 0.45;

/* What each slice adds to the mean's error. */
static void find_residuals(const struct series *series, double residuals[SLICES])
{
    double sum = 0;
    double weight = 0;
    for (int at = 0; at < SLICES; at++) {
        sum += series->sum[at];
        weight += series->weight[at];
    }
    for (int at = 0; at < SLICES; at++)
        residuals[at] = (series->sum[at] - sum / weight * series->weight[at]) / weight;
}

struct spread {
    double first, mean, squares; /* the last two of the batches from one on */
};

static struct spread spread_of_batches(const struct series *series, int from)
{
    double residuals[SLICES];
    double batches[BATCHES] = {0};
    find_residuals(series, residuals);
    for (int at = 0; at < SLICES; at++)
        batches[at / BATCH_SLICES] += residuals[at];
    struct spread spread = {.first = batches[0]};
    for (int at = from; at < BATCHES; at++)
        spread.mean += batches[at] / (BATCHES - from);
    for (int at = from; at < BATCHES; at++)
        spread.squares += pow(batches[at] - spread.mean, 2);
    return spread;
}

double series_interval(const struct series *series)
{
    return T_OF_INTERVAL * sqrt(spread_of_batches(series, 0).squares * BATCHES / (BATCHES - 1));
}

/* The first and the last slice are left out: packets are cut off at the one, and drain in the
 * other. */
bool series_is_correlated(const struct series *series)
{
    double residuals[SLICES];
    double products = 0;
    double squares = 0;
    find_residuals(series, residuals);
    for (int at = 1; at < SLICES - 1; at++) {
        squares += residuals[at] * residuals[at];
        products += at > 1 ? residuals[at] * residuals[at - 1] : 0;
    }
    return products > MOST_CORRELATION * squares + 1e-20;
}

bool series_is_warming_up(const struct series *series)
{
    struct spread rest = spread_of_batches(series, 1);
    double deviation = sqrt(rest.squares / (BATCHES - 2) * BATCHES / (BATCHES - 1));
    return fabs(rest.first - rest.mean) > T_OF_WARMUP * deviation + 1e-10;
}
