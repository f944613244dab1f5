#include <stdlib.h>

#include "cli/sweep/point.h"

/* A curve that needs more points than this has no knee to find. */
enum { FEWEST_BELOW_SATURATION = 6, MOST_POINTS = 60 };

static const double PRECISION = 0.02;
static const double MOST_DRIFT = 0.3;
static const double LEAST_ACCEPTED = 0.98;
static const double GROWTH = 1.25;

double round_load(double load)
{
    return strtod(label_of("%.3g", fmin(load, PORTS)).text, NULL);
}

static double load_at(const json_t *points, size_t at)
{
    return point_setting(json_array_get(points, at), "load");
}

/* The status errs toward ok if only a few sources fall behind, or if they send in bursts. */
static bool keeps_up(const json_t *point)
{
    bool drifts =
        figure(point, "latency_ci") > MOST_DRIFT * figure(point, "latency_mean") ||
        figure(point, "accepted") < LEAST_ACCEPTED * figure(point, "offered") *
                                        (1 - point_setting(point, "malformed_share") / 100);
    return is(point, "status", "ok") &&
           !(drifts && json_is_false(json_object_get(point, "settled")));
}

static size_t count_kept_up(const json_t *points)
{
    size_t count = 0;
    while (count < json_array_size(points) && keeps_up(json_array_get(points, count)))
        count++;
    return count;
}

double curve_saturation(const json_t *points)
{
    size_t kept_up = count_kept_up(points);
    return kept_up > 0 && kept_up < json_array_size(points) ? load_at(points, kept_up - 1) : NAN;
}

/* Those of `count` even steps from `from` to `to` that are new. */
static struct loads steps_between(const json_t *points, double from, double to, int count)
{
    struct loads loads = {0};
    for (int step = count; step > 0; step--) {
        double load = round_load(from + (to - from) * step / count);
        bool is_new = loads.count == 0 || loads.loads[loads.count - 1] != load;
        for (size_t at = 0; at < json_array_size(points); at++)
            is_new = is_new && load_at(points, at) != load;
        if (is_new)
            loads.loads[loads.count++] = load;
    }
    return loads;
}

struct loads curve_next_loads(const json_t *points, double top)
{
    size_t count = json_array_size(points);
    size_t kept_up = count_kept_up(points);
    if (count == 0)
        return steps_between(points, 0, top, MOST_LOADS);
    if (count >= MOST_POINTS)
        return (struct loads){0};
    if (kept_up == count)
        return steps_between(points, 0, GROWTH * load_at(points, count - 1), 1);
    double beyond = load_at(points, kept_up);
    if (kept_up < FEWEST_BELOW_SATURATION)
        return steps_between(points, 0, beyond, MOST_LOADS);
    double below = load_at(points, kept_up - 1);
    return steps_between(points, below, beyond,
                         (int)fmin(3, ceil((beyond - below) / (PRECISION * beyond))));
}
