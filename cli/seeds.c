/* `torus cosim --seeds N`: many random runs side by side, and the first failure made small. */
#include <inttypes.h>

#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "model/settings/config.h"
#include "model/settings/outputs.h"
#include "sim/run/trial.h"
#include "tb/verilator/coverage.h"
#include "util/words.h"

enum { MAX_SEEDS = 100000000, NO_RUN = MAX_SEEDS };

struct tally {
    int64_t runs, failures, router_cycles, packets;
    int64_t first_failed; /* a run's number, or NO_RUN */
    torus_status status;  /* of that run */
};

static void count_trial(struct tally *tally, int64_t run, struct trial trial)
{
    tally->runs++;
    tally->router_cycles += trial.router_cycles;
    tally->packets += trial.packets;
    tally->failures += trial.status != TORUS_OK;
    if (trial.status != TORUS_OK && run < tally->first_failed) {
        tally->first_failed = run;
        tally->status = trial.status;
    }
}

struct campaign {
    uint64_t first_seed;
    int64_t count, next_run;
    struct tally tally;
    struct progress progress;
};

static void make_runs(struct trials trials, void *context)
{
    struct campaign *campaign = context;
    for (int64_t run;
         (run = __atomic_fetch_add(&campaign->next_run, 1, __ATOMIC_RELAXED)) < campaign->count;) {
        struct scenario scenario = scenario_of_seed(campaign->first_seed + (uint64_t)run);
        struct trial trial = trial_run(trials, &scenario, NULL, NULL);
        if (trial.status != TORUS_OK && !is_finding(trial.status))
            __atomic_store_n(&campaign->next_run, campaign->count, __ATOMIC_RELAXED);
#pragma omp critical
        {
            count_trial(&campaign->tally, run, trial);
            progress_count(&campaign->progress, campaign->tally.runs, campaign->count,
                           campaign->tally.failures);
        }
    }
}

static struct tally run_all(struct trials trials, uint64_t first_seed, int64_t count)
{
    struct campaign campaign = {first_seed, count, 0, {.first_failed = NO_RUN}, progress_start()};
    trials_side_by_side(trials, make_runs, &campaign);
    progress_erase(&campaign.progress);
    return campaign.tally;
}

static void print_summary(const struct tally *tally, uint64_t first_seed)
{
    printf("%s: %" PRId64 " of %" PRId64 " random runs failed, with the seeds from %" PRIu64
           ".\nThey made %" PRId64 " router-cycles, and delivered %" PRId64 " packets.\n",
           tally->failures ? "FAILED" : "OK", tally->failures, tally->runs, first_seed,
           tally->router_cycles, tally->packets);
}

/* `last` is the run that failed, or the parent of runs that all passed. */
static torus_status print_results(const struct request *request, const struct tally *tally,
                                  const torus_sim *last)
{
    json_auto_t *run = results_of(last);
    bool has_failed = !json_is_null(json_object_get(run, "failure"));
    json_auto_t *object = json_pack(
        "{ss sI sI sI sI sO sO sO sO? ss}", "status", has_failed ? string(run, "status") : "ok",
        "runs", (json_int_t)tally->runs, "failures", (json_int_t)tally->failures, "router_cycles",
        (json_int_t)tally->router_cycles, "packets_delivered", (json_int_t)tally->packets,
        "rtl_engine", json_object_get(run, "rtl_engine"), "failure",
        json_object_get(run, "failure"), "qualification", json_object_get(run, "qualification"),
        "settings", has_failed ? json_object_get(run, "settings") : NULL, "version",
        torus_version());
    if (!object)
        return out_of_memory();
    if (!has_failed && !request->json)
        report_qualification(run, stdout);
    if (!has_failed)
        TRY(add_results(request, request->json ? object : NULL));
    if (request->json)
        write_results(object, stdout);
    return TORUS_OK;
}

/* The report of `failed` is the last error. */
static torus_status show_failure(struct request *request, const struct tally *tally,
                                 torus_sim *failed, torus_status status)
{
    FILE *out = request->json ? stderr : stdout;
    fprintf(out, "%s\n", torus_last_error());
    fflush(out);
    progress_note_waveform(failed);
    if (torus_sim_finish(failed) != status)
        fprintf(stderr, "torus: %s\n", torus_last_error());
    request->reported = print_results(request, tally, failed) == TORUS_OK;
    return status;
}

/* Runs the first that failed once more, for its report and its files. */
static torus_status show_first_failure(struct request *request, struct trials trials,
                                       struct scenario scenario, const struct tally *tally)
{
    FILE *out = request->json ? stderr : stdout;
    fflush(stdout);
    trial_shrink(trials, &scenario, tally->status);
    fputs("\nThe first of them, made small, adds to your settings:\n ", out);
    torus_sim *failed;
    torus_status status = trial_run(trials, &scenario, out, &failed).status;
    fputs("\n\n", out);
    if (is_finding(status))
        show_failure(request, tally, failed, status);
    torus_sim_free(failed);
    return is_finding(status) ? status : failure(TORUS_SYSTEM, "the failure could not be repeated");
}

static torus_status check_request(const struct request *request, int64_t *count,
                                  struct settings *settings)
{
    if (!parse_whole(request->seeds, count) || *count < 1 || *count > MAX_SEEDS)
        return failure(TORUS_BAD_INPUT, "--seeds %s is not a count of runs\n  Use 1 to %d.",
                       request->seeds, MAX_SEEDS);
    TRY(config_resolve(request->config, settings));
    const char *key = settings->input.trace[0]                 ? "trace"
                      : settings->input.flows[0]               ? "flows"
                      : settings->output.record[0]             ? "record"
                      : output_has_waveform(&settings->output) ? "waveform"
                      : traffic_takes_messages(&settings->traffic)
                          ? "traffic"
                          : outputs_observing(request->config);
    if (key)
        return config_refuse(request->config, key,
                             "is for one run, and --seeds makes many\n  Leave out one of the two.");
    return TORUS_OK;
}

static torus_status run_trials(struct request *request, const struct settings *settings,
                               int64_t count, torus_sim *parent)
{
    /* The parent's network has booted, but is none of the runs. */
    if (settings->run.coverage)
        TRY(coverage_take(settings, &(struct coverage){0}));
    struct trials trials = {.given = request->config, .parent = parent};
    struct tally tally = run_all(trials, settings->network.seed, count);
    struct scenario scenario =
        scenario_of_seed(settings->network.seed + (uint64_t)tally.first_failed);
    if (tally.status != TORUS_OK && !is_finding(tally.status)) {
        /* The report was another thread's. */
        trial_run(trials, &scenario, NULL, NULL);
        return failure(tally.status, "with seed %" PRIu64 ": %s", scenario.seed,
                       torus_last_error());
    }
    torus_status status = tally.status == TORUS_OK ? request->qualify(parent) : TORUS_OK;
    if (status != TORUS_OK)
        return is_finding(status) ? show_failure(request, &tally, parent, status) : status;
    if (!request->json)
        print_summary(&tally, settings->network.seed);
    return tally.status == TORUS_OK ? print_results(request, &tally, parent)
                                    : show_first_failure(request, trials, scenario, &tally);
}

torus_status run_seeds(struct request *request)
{
    int64_t count;
    struct settings settings;
    TRY(check_request(request, &count, &settings));
    /* Compiles the router once, and finds what is wrong with every run. */
    torus_sim *parent;
    TRY(progress_sim_new(request->config, &parent));
    torus_status status = run_trials(request, &settings, count, parent);
    torus_sim_free(parent);
    return status;
}
