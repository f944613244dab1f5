#include "cli/sweep/point.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "cli/sweep/batches.h"

enum { LENGTHENING = 4, MOST_TRIES = 3, MOST_TRIES_ON_A_CURVE = 2, SHORTEST_STRIDE = 1024 };

static const double NEARLY_ALL = 0.96;
static const double NEARLY_AT_BOUND = 0.995;

struct trial {
    struct point_order order;
    torus_sim *sim;
    json_t *results; /* the latest */
    struct series latency, accepted, backlog;
    bool has_slices;
    bool may_fail; /* then a job that cannot go on is a finding */
};

/* In strides, so that an interrupt is seen. What a run finds is in its results. */
static torus_status run_to(struct trial *trial, uint64_t end)
{
    torus_status status = TORUS_OK;
    for (uint64_t now; !torus_sim_done(trial->sim) && (now = torus_sim_cycle(trial->sim)) < end &&
                       !*trial->order.interrupted && status == TORUS_OK;)
        status = torus_sim_run(trial->sim, MIN(end - now, MAX(now / 16, SHORTEST_STRIDE)));
    if ((status == TORUS_BAD_INPUT && !trial->may_fail) || status == TORUS_SYSTEM)
        return status;
    AUTO_FREE char *text = NULL;
    TRY(torus_sim_json(trial->sim, &text));
    json_decref(trial->results);
    trial->results = json_loads(text, 0, NULL);
    return trial->results ? TORUS_OK : out_of_memory();
}

/* `mean` and `weight` are those of the whole window so far. */
static void end_slice(struct series *series, int slice, double mean, double weight)
{
    series->sum[slice] = weight > 0 ? mean * weight : 0;
    series->weight[slice] = weight;
    for (int earlier = 0; earlier < slice; earlier++) {
        series->sum[slice] -= series->sum[earlier];
        series->weight[slice] -= series->weight[earlier];
    }
}

static void end_latency_slice(struct trial *trial, int slice)
{
    end_slice(&trial->latency, slice, figure(trial->results, "latency_mean"),
              figure(trial->results, "packets_measured"));
}

static torus_status run_in_slices(struct trial *trial, const struct settings *settings)
{
    trial->has_slices = traffic_is_steady(&settings->traffic) && settings->traffic.cycles >= SLICES;
    for (int slice = 0; trial->has_slices && slice < SLICES && !*trial->order.interrupted;
         slice++) {
        int64_t measured = settings->traffic.cycles * (slice + 1) / SLICES;
        TRY(run_to(trial, (uint64_t)(settings->traffic.warmup + measured)));
        const json_t *results = trial->results;
        end_latency_slice(trial, slice);
        end_slice(&trial->accepted, slice, figure(results, "accepted"), (double)measured);
        trial->backlog.weight[slice] = 1;
        trial->backlog.sum[slice] =
            figure(results, "packets_unsent") + figure(results, "packets_injected") -
            figure(results, "packets_delivered") - figure(results, "packets_discarded");
    }
    TRY(run_to(trial, UINT64_MAX));
    end_latency_slice(trial, SLICES - 1);
    return TORUS_OK;
}

/* Under overload the backlog and the latency grow for ever, and only the rate can settle. */
static bool is_settled(const struct trial *trial)
{
    if (is(trial->results, "status", "saturated"))
        return !series_is_warming_up(&trial->accepted) && !series_is_correlated(&trial->accepted);
    return !series_is_warming_up(&trial->backlog) && !series_is_correlated(&trial->latency);
}

static torus_status judge(struct trial *trial)
{
    bool keeps_up = is(trial->results, "status", "ok");
    bool is_judged = trial->has_slices && (keeps_up || is(trial->results, "status", "saturated"));
    /* No files are left for these to name. */
    json_object_del(json_object_get(trial->results, "failure"), "reproduce");
    json_object_del(json_object_get(trial->results, "failure"), "report");
    json_t *verdict =
        json_pack("{so so so}", "accepted_ci",
                  real_to_json(is_judged ? series_interval(&trial->accepted) : NAN), "latency_ci",
                  real_to_json(is_judged && keeps_up ? series_interval(&trial->latency) : NAN),
                  "settled", is_judged ? json_boolean(is_settled(trial)) : json_null());
    return json_object_update_new(trial->results, verdict) == 0 ? TORUS_OK : out_of_memory();
}

static torus_status measure_once(struct point_order order, struct settings *settings,
                                 json_t **point)
{
    struct trial trial = {.order = order};
    TRY(config_resolve(order.config, settings));
    trial.may_fail = settings->job.failures.count > 0;
    TRY(torus_sim_new(order.config, &trial.sim));
    torus_status status = run_in_slices(&trial, settings);
    bool is_whole = status == TORUS_OK && torus_sim_done(trial.sim) && !*order.interrupted;
    if (is_whole)
        status = judge(&trial);
    torus_sim_free(trial.sim);
    *point = is_whole && status == TORUS_OK ? json_incref(trial.results) : NULL;
    json_decref(trial.results);
    return status;
}

/* Just below saturation the buffers take so long to fill that a short run seems to fall behind. */
static bool calls_for_longer_run(struct point_order order, const json_t *point)
{
    bool is_unsettled = json_is_false(json_object_get(point, "settled"));
    if (!is(point, "status", "saturated"))
        return is_unsettled;
    double offered = figure(point, "offered");
    bool is_in_doubt = figure(point, "accepted") > NEARLY_ALL * offered &&
                       !(offered > NEARLY_AT_BOUND * figure(point, "load_bound"));
    return is_in_doubt || (is_unsettled && !order.is_on_curve);
}

torus_status point_measure(struct point_order order, json_t **point)
{
    bool is_length_given = config_has(order.config, "warmup") || config_has(order.config, "cycles");
    int tries = is_length_given ? 1 : order.is_on_curve ? MOST_TRIES_ON_A_CURVE : MOST_TRIES;
    for (;;) {
        struct settings settings;
        *point = NULL;
        TRY(measure_once(order, &settings, point));
        if (!*point || --tries == 0 || !calls_for_longer_run(order, *point))
            return TORUS_OK;
        json_decref(*point);
        *point = NULL;
        TRY(torus_config_set(order.config, "warmup",
                             label_of("%" PRId64, LENGTHENING * settings.traffic.warmup).text));
        TRY(torus_config_set(order.config, "cycles",
                             label_of("%" PRId64, LENGTHENING * settings.traffic.cycles).text));
    }
}
