/* `torus cosim --seeds N`: many random runs side by side, and the first failure made small. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "config.h"
#include "coverage.h"
#include "draws.h"
#include "outputs.h"
#include "progress.h"
#include "words.h"

enum { MAX_SEEDS = 100000000, NO_RUN = MAX_SEEDS };

struct trial {
    torus_status status;
    int64_t router_cycles, packets;
};

struct tally {
    int64_t runs, failures, router_cycles, packets;
    int64_t first_failed; /* a run's number, or NO_RUN */
    torus_status status;  /* of that run */
};

static torus_status start(const struct draws *draws, const torus_config *given, FILE *flags,
                          torus_sim **sim)
{
    torus_config *config = NULL;
    *sim = NULL;
    torus_status status = draws_apply(draws, given, &config, flags);
    if (status == TORUS_OK)
        status = torus_sim_new(config, sim);
    torus_config_free(config);
    return status;
}

/* Writes no file. */
static struct trial try_out(const struct draws *draws, const torus_config *given)
{
    torus_sim *sim;
    struct trial trial = {.status = start(draws, given, NULL, &sim)};
    if (trial.status != TORUS_OK)
        return trial;
    double nodes = 0;
    double packets = 0;
    trial.status = torus_sim_drain(sim, UINT64_MAX);
    torus_sim_stat(sim, "nodes", &nodes);
    torus_sim_stat(sim, "packets_delivered", &packets);
    trial.router_cycles = (int64_t)nodes * (int64_t)torus_sim_cycle(sim);
    trial.packets = (int64_t)packets;
    torus_sim_free(sim);
    return trial;
}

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

static struct tally run_all(const torus_config *given, uint64_t first_seed, int64_t count)
{
    struct tally tally = {.first_failed = NO_RUN};
    struct progress progress = progress_start();
    bool can_run = true;
#pragma omp parallel for schedule(dynamic)
    for (int64_t run = 0; run < count; run++) {
        if (!__atomic_load_n(&can_run, __ATOMIC_RELAXED))
            continue;
        struct draws draws = draws_of_seed(first_seed + (uint64_t)run);
        struct trial trial = try_out(&draws, given);
        if (trial.status != TORUS_OK && !is_finding(trial.status))
            __atomic_store_n(&can_run, false, __ATOMIC_RELAXED);
#pragma omp critical
        {
            count_trial(&tally, run, trial);
            progress_count(&progress, tally.runs, count, tally.failures);
        }
    }
    progress_erase(&progress);
    return tally;
}

/* Until no single setting can be simpler and the run still fail in the same way. */
static void shrink(struct draws *draws, const torus_config *given, torus_status status)
{
    for (bool shrank = true; shrank;) {
        shrank = false;
        for (int setting = 0; setting < DRAWN_SETTINGS; setting++) {
            struct draws tried = *draws;
            int *choice = &tried.choice[setting];
            for (*choice = draws_next_simpler(draws, setting, -1); *choice < draws->choice[setting];
                 *choice = draws_next_simpler(draws, setting, *choice))
                if (try_out(&tried, given).status == status) {
                    *draws = tried;
                    shrank = true;
                    break;
                }
        }
    }
}

static void print_summary(const struct tally *tally, uint64_t first_seed)
{
    printf("%s: %" PRId64 " of %" PRId64 " random runs failed, with the seeds from %" PRIu64
           ".\nThey made %" PRId64 " router-cycles, and delivered %" PRId64 " packets.\n",
           tally->failures ? "FAILED" : "OK", tally->failures, tally->runs, first_seed,
           tally->router_cycles, tally->packets);
}

/* `failed` is the JSON of the run that failed, or NULL. */
static torus_status print_json(const struct request *request, const struct tally *tally,
                               const char *failed)
{
    json_t *run = failed ? json_loads(failed, 0, NULL) : json_pack("{ss}", "status", "ok");
    json_t *object =
        json_pack("{sO sI sI sI sI sO? sO? ss}", "status", json_object_get(run, "status"), "runs",
                  (json_int_t)tally->runs, "failures", (json_int_t)tally->failures, "router_cycles",
                  (json_int_t)tally->router_cycles, "packets_delivered", (json_int_t)tally->packets,
                  "failure", json_object_get(run, "failure"), "settings",
                  json_object_get(run, "settings"), "version", torus_version());
    json_decref(run);
    if (!object)
        return out_of_memory();
    torus_status status = failed ? TORUS_OK : add_results(request, object);
    if (status == TORUS_OK) {
        json_dumpf(object, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
        putchar('\n');
    }
    json_decref(object);
    return status;
}

/* Runs it once more, for its report and its files. */
static torus_status show_failure(struct request *request, const struct draws *draws,
                                 const struct tally *tally)
{
    FILE *out = request->json ? stderr : stdout;
    torus_sim *sim;
    fputs("\nThe first of them, made small, adds to your settings:\n ", out);
    TRY(start(draws, request->config, out, &sim));
    torus_status status = torus_sim_drain(sim, UINT64_MAX);
    fprintf(out, "\n\n%s\n", torus_last_error());
    fflush(out);
    char *json = NULL;
    if (torus_sim_finish(sim) != status)
        fprintf(stderr, "torus: %s\n", torus_last_error());
    request->reported = !request->json || (torus_sim_json(sim, &json) == TORUS_OK &&
                                           print_json(request, tally, json) == TORUS_OK);
    free(json);
    torus_sim_free(sim);
    return tally->status;
}

static torus_status check_request(const struct request *request, int64_t *count,
                                  struct settings *settings)
{
    if (!parse_whole(request->seeds, count) || *count < 1 || *count > MAX_SEEDS)
        return failure(TORUS_BAD_INPUT, "--seeds %s is not a count of runs\n  Use 1 to %d.",
                       request->seeds, MAX_SEEDS);
    TRY(config_resolve(request->config, settings));
    const char *key = settings->trace[0]             ? "trace"
                      : settings->record[0]          ? "record"
                      : settings_take_mail(settings) ? "traffic"
                                                     : outputs_looking_inside(request->config);
    if (key)
        return config_refuse(request->config, key,
                             "is for one run, and --seeds makes many\n  Leave out one of the two.");
    /* Compiles the router once, and finds what is wrong with every run. */
    torus_sim *sim;
    TRY(progress_sim_new(request->config, &sim));
    torus_sim_free(sim);
    /* That network has booted, but is none of the runs. */
    return settings->coverage ? coverage_take(settings, &(struct coverage){0}) : TORUS_OK;
}

torus_status run_seeds(struct request *request)
{
    int64_t count;
    struct settings settings;
    TRY(check_request(request, &count, &settings));
    struct tally tally = run_all(request->config, settings.seed, count);
    struct draws draws = draws_of_seed(settings.seed + (uint64_t)tally.first_failed);
    if (tally.status != TORUS_OK && !is_finding(tally.status)) {
        /* The report was another thread's. */
        try_out(&draws, request->config);
        return failure(tally.status, "with seed %" PRIu64 ": %s", draws.seed, torus_last_error());
    }
    if (!request->json)
        print_summary(&tally, settings.seed);
    if (tally.status == TORUS_OK)
        return request->json ? print_json(request, &tally, NULL) : add_results(request, NULL);
    fflush(stdout);
    shrink(&draws, request->config, tally.status);
    return show_failure(request, &draws, &tally);
}
