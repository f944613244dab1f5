/* A run's results, by name and as JSON. docs/results.md defines them. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "config.h"
#include "fail.h"
#include "sim.h"

static json_t *real(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *whole(double value)
{
    return isfinite(value) ? json_integer((json_int_t)value) : json_null();
}

static const char *status_name(const torus_sim *sim, const struct results *results)
{
    switch (sim->status) {
    case TORUS_MISMATCH:
        return "mismatch";
    case TORUS_VIOLATION:
        return "violation";
    case TORUS_DEADLOCK:
        return "deadlock";
    default:
        return results->saturated ? "saturated" : "ok";
    }
}

static json_t *failure_json(const torus_sim *sim)
{
    if (sim->status == TORUS_OK || sim->status == TORUS_SYSTEM)
        return json_null();
    char *command;
    size_t size;
    FILE *text = open_memstream(&command, &size);
    if (!text)
        return NULL;
    sim_write_reproduce(sim, text);
    fclose(text);
    const struct finding *finding = &sim->finding;
    json_t *failure =
        json_pack("{sI so ss so?}", "cycle", (json_int_t)finding->cycle, "node",
                  finding->node == NO_NODE ? json_null() : json_integer(finding->node), "signal",
                  finding->signal.text, "reproduce", json_string(command));
    free(command);
    return failure;
}

static json_t *results_json(const torus_sim *sim)
{
    struct results results =
        sim->status == TORUS_OK ? workload_results(sim_workload(sim), sim->cycle) : sim->results;
    const struct {
        const char *name;
        json_t *value;
    } members[] = {
        {"status", json_string(status_name(sim, &results))},
        {"complete", json_boolean(sim->done)},
        {"nodes", json_integer(geometry_nodes(&sim->settings.geometry))},
        {"cycles", json_integer(results.cycles)},
        {"packets_injected", json_integer(results.packets_injected)},
        {"packets_delivered", json_integer(results.packets_delivered)},
        {"packets_discarded", json_integer(results.packets_discarded)},
        {"packets_unsent", json_integer(results.packets_unsent)},
        {"token_hops", json_integer(results.token_hops)},
        {"offered", real(results.offered)},
        {"accepted", real(results.accepted)},
        {"accepted_min", real(results.accepted_min)},
        {"percent_of_peak", real(results.percent_of_peak)},
        {"latency_mean", real(results.latency_mean)},
        {"latency_p50", whole(results.latency_p50)},
        {"latency_p99", whole(results.latency_p99)},
        {"latency_max", whole(results.latency_max)},
        {"hops_mean", real(results.hops_mean)},
        {"inject_wait_max", whole(results.inject_wait_max)},
        {"digest", json_sprintf("%016" PRIx64, results.digest)},
        {"failure", failure_json(sim)},
        {"settings", settings_to_json(&sim->settings)},
        {"version", json_string(torus_version())},
    };
    json_t *object = json_object();
    int failed = 0;
    for (size_t at = 0; at < sizeof members / sizeof *members; at++)
        failed |= json_object_set_new(object, members[at].name, members[at].value);
    if (failed)
        json_decref(object);
    return failed ? NULL : object;
}

torus_status torus_sim_json(const torus_sim *sim, char **json)
{
    json_t *object = results_json(sim);
    *json = json_dumps(object, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
    json_decref(object);
    return *json ? TORUS_OK : out_of_memory();
}

torus_status torus_sim_stat(const torus_sim *sim, const char *name, double *value)
{
    if (strcmp(name, "progress") == 0) {
        *value = sim->done ? 1 : workload_progress(sim_workload(sim), sim->cycle);
        return TORUS_OK;
    }
    json_t *object = results_json(sim);
    if (!object)
        return out_of_memory();
    const json_t *member = json_object_get(object, name);
    bool is_figure =
        json_is_number(member) || (json_is_null(member) && strcmp(name, "failure") != 0);
    *value = json_is_number(member) ? json_number_value(member) : NAN;
    json_decref(object);
    if (!is_figure)
        return failure(TORUS_BAD_INPUT,
                       "there is no figure named \"%s\"\n"
                       "  The names are \"progress\" and the numeric keys of torus_sim_json().",
                       name);
    return TORUS_OK;
}
