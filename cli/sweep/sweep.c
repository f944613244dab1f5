#include <omp.h>
#include <stdlib.h>

#include "cli/sweep/point.h"
#include "cli/sweep/sweep_state.h"
#include "util/bytes.h"

static const double OVERLOAD = 1.1;

struct run {
    size_t number; /* of its case */
    double load;   /* NaN for the case's own */
    json_t *point;
    torus_status status;
    char *report;
};

static void plan_round(const struct sweep *sweep, struct bytes *runs)
{
    for (size_t number = sweep->axes.cases; number-- > 0;) {
        const struct sweep_case *one = &sweep->cases[number];
        struct loads loads = {{isnan(one->top) ? NAN : round_load(OVERLOAD * one->top)},
                              json_array_size(one->points) == 0};
        if (sweep->axes.has_curves)
            loads = curve_next_loads(one->points, one->top);
        for (int at = 0; at < loads.count; at++)
            bytes_add(runs, &(struct run){.number = number, .load = loads.loads[at]},
                      sizeof(struct run));
    }
}

static torus_status make_run(const struct sweep *sweep, struct run *run)
{
    config_auto_t *config = NULL;
    TRY(sweep_run_config(sweep, run->number, &config));
    if (!isnan(run->load))
        TRY(torus_config_set(config, "load", label_of("%g", run->load).text));
    if (sweep->first.run.threads > 0)
        TRY(torus_config_set(config, "threads", "1"));
    struct point_order order = {config, sweep->axes.has_curves, sweep->request->interrupted};
    return point_get(order, &run->point);
}

static torus_status finding_of(const json_t *point)
{
    return is(point, "status", "mismatch")    ? TORUS_MISMATCH
           : is(point, "status", "violation") ? TORUS_VIOLATION
           : is(point, "status", "deadlock")  ? TORUS_DEADLOCK
           : is(point, "status", "stuck")     ? TORUS_BAD_INPUT
                                              : TORUS_OK;
}

static int count_threads(const struct sweep *sweep)
{
    return sweep->first.run.threads > 0 ? sweep->first.run.threads : omp_get_max_threads();
}

static void make_runs(struct sweep *sweep, struct run *runs, size_t count)
{
    const struct sweep_request *request = sweep->request;
    bool is_given_up = false;
    sweep->planned += (int64_t)count;
#pragma omp parallel for num_threads(count_threads(sweep)) schedule(dynamic) if (count > 1)
    for (size_t at = 0; at < count; at++) {
        if (*request->interrupted || __atomic_load_n(&is_given_up, __ATOMIC_RELAXED))
            continue;
        runs[at].status = sweep_blame(sweep, runs[at].number, make_run(sweep, &runs[at]));
        if (runs[at].status != TORUS_OK) {
            runs[at].report = strdup(torus_last_error());
            __atomic_store_n(&is_given_up, true, __ATOMIC_RELAXED);
        }
#pragma omp critical
        if (runs[at].point) {
            sweep->failures += finding_of(runs[at].point) != TORUS_OK;
            sweep->runs++;
            request->progress(request->user, sweep->runs, sweep->planned, sweep->failures);
        }
    }
}

static torus_status keep_point(const struct sweep *sweep, const struct run *run)
{
    if (run->status != TORUS_OK)
        return failure(run->status, "%s", run->report ? run->report : "out of memory");
    json_t *points = sweep->cases[run->number].points;
    size_t at = 0;
    while (at < json_array_size(points) &&
           point_setting(json_array_get(points, at), "load") < run->load)
        at++;
    return !run->point || json_array_insert(points, at, run->point) == 0 ? TORUS_OK
                                                                         : out_of_memory();
}

static torus_status run_rounds(struct sweep *sweep)
{
    torus_status status = TORUS_OK;
    for (size_t count = 1; count > 0 && status == TORUS_OK && !*sweep->request->interrupted;) {
        struct bytes list = {0};
        plan_round(sweep, &list);
        struct run *runs = (struct run *)list.data;
        count = list.incomplete ? 0 : list.size / sizeof *runs;
        status = list.incomplete ? out_of_memory() : TORUS_OK;
        make_runs(sweep, runs, count);
        for (size_t at = 0; at < count; at++) {
            torus_status kept = keep_point(sweep, &runs[at]);
            status = kept != TORUS_OK ? kept : status;
            json_decref(runs[at].point);
            free(runs[at].report);
        }
        bytes_release(&list);
    }
    return status;
}

static torus_status report_findings(const struct sweep *sweep)
{
    for (size_t number = 0; number < sweep->axes.cases; number++)
        FOR_EACH_ELEMENT (point, sweep->cases[number].points)
            if (finding_of(point) != TORUS_OK)
                return sweep_blame(sweep, number,
                                   failure(finding_of(point),
                                           "a run ended %s%s\n  For its report, give the settings "
                                           "of its row to torus sim or torus cosim.",
                                           is(point, "status", "stuck") ? "" : "in a ",
                                           string(point, "status")));
    return TORUS_OK;
}

static torus_status mark_saturation(const struct sweep *sweep, bool is_known)
{
    for (size_t number = 0; number < sweep->axes.cases; number++) {
        const json_t *points = sweep->cases[number].points;
        double load = is_known && sweep->axes.has_curves ? curve_saturation(points) : NAN;
        FOR_EACH_ELEMENT (point, points)
            if (json_object_set_new(point, "saturation", real_to_json(load)) != 0)
                return out_of_memory();
    }
    return TORUS_OK;
}

static torus_status carry_out(struct sweep *sweep, FILE *out)
{
    const struct sweep_request *request = sweep->request;
    TRY(sweep_prepare(sweep));
    if (sweep->has_unlike_defaults)
        fputs("torus: these topologies have different links or packets by default\n"
              "  To compare like with like, give --link-bytes, --link-delay and --chunks.\n",
              stderr);
    torus_status status = run_rounds(sweep);
    if (status == TORUS_OK && request->area)
        status = area_add(sweep);
    request->progress(request->user, 0, 0, 0);
    if (status != TORUS_OK && sweep->runs == 0)
        return status;
    bool is_complete = status == TORUS_OK && !*request->interrupted;
    TRY(mark_saturation(sweep, is_complete));
    if (request->json)
        TRY(table_write_json(sweep, is_complete, out));
    else
        table_write_csv(sweep, out);
    fflush(out);
    if (!is_complete)
        return *request->interrupted ? TORUS_OK : status;
    if (sweep->first.output.plot[0])
        TRY(sweep_draw(sweep));
    return report_findings(sweep);
}

torus_status sweep_run(const torus_config *config, const struct sweep_request *request, FILE *out)
{
    struct sweep sweep = {.config = config, .request = request};
    torus_status status = carry_out(&sweep, out);
    for (size_t number = 0; sweep.cases && number < sweep.axes.cases; number++)
        json_decref(sweep.cases[number].points);
    free(sweep.cases);
    axes_release(&sweep.axes);
    return status;
}
