/* One point of a sweep: a run's results, with confidence intervals and a check of its warm-up. */
#ifndef TORUS_CLI_SWEEP_POINT_H
#define TORUS_CLI_SWEEP_POINT_H

#include <math.h>
#include <signal.h>
#include <string.h>

#include "model/settings/config.h"

struct point_order {
    torus_config *config; /* its warmup and cycles may be changed */
    bool is_on_curve;     /* one of many, so it gets less time to settle */
    const volatile sig_atomic_t *interrupted;
};

/* `*point` is NULL if it is interrupted. A run that finds a failure is a point too. */
torus_status point_measure(struct point_order order, json_t **point);

/* store.c. The same, but a point that was measured before comes from the cache. */
torus_status point_get(struct point_order order, json_t **point);

static inline double figure(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static inline double point_setting(const json_t *point, const char *key)
{
    return figure(json_object_get(point, "settings"), key);
}

static inline bool point_is(const json_t *point, const char *status)
{
    return strcmp(json_string_value(json_object_get(point, "status")), status) == 0;
}

static inline json_t *json_figure_or_null(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

#endif
