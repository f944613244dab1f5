#include "sim/run/qualify.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "model/settings/given.h"
#include "sim/run/sim.h"
#include "sim/run/trial.h"
#include "tb/verilator/compile.h"
#include "util/cache.h"
#include "util/fail.h"

struct tally {
    int runs, runs_done;
    int first_failed;    /* a run's number, or `runs` */
    torus_status status; /* of that run */
    bool is_stopped;
    int64_t router_cycles;
    struct cover_points points;
};

/* The hardware, the RTL and the kind of check, and nothing else of what was asked for. */
static torus_status make_config(const torus_sim *sim, torus_config **config)
{
    const struct settings *settings = &sim->settings;
    TRY(config_copy(sim->config, config));
    config_narrow(*config, FOR_EXPORT);
    (*config)->coverage = false;
    TRY(torus_config_set(*config, "engine", "cosim"));
    TRY(torus_config_set(*config, "check", settings->run.check == CHECK_ALL ? "all" : "rules"));
    TRY(torus_config_set(*config, "threads", "1"));
    TRY(torus_config_set(*config, "failure_dir", settings->output.failure_dir));
    return torus_config_set(*config, "waveform",
                            output_skips_waveforms(&settings->output) ? "none" : "failure");
}

static torus_status count_run(struct tally *tally, const struct rtl_engine *engine,
                              struct routers *routers, int64_t router_cycles)
{
    torus_status status;
#pragma omp critical(qualify)
    {
        tally->router_cycles += router_cycles;
        status = cover_points_add(&tally->points, engine, routers);
    }
    return status;
}

static torus_status run_network(struct trials trials, const struct scenario *scenario,
                                struct tally *tally)
{
    torus_sim *sim;
    struct trial trial = trial_run(trials, scenario, NULL, &sim);
    if (trial.status == TORUS_OK)
        trial.status = count_run(tally, sim->setup.engine,
                                 rtl_network_instances(part_rtl(worker_pool_first_part(sim->pool))),
                                 trial.router_cycles);
    torus_sim_free(sim);
    return trial.status;
}

/* Release `bench` afterwards, whatever this gives. */
static torus_status run_bench(const torus_sim *base, struct stimulus stimulus,
                              struct node_bench *bench)
{
    TRY(node_bench_init(bench, base->setup.engine, &base->settings.network.hardware, stimulus));
    return node_bench_run(bench, stimulus.cycles);
}

static torus_status run_planned(struct trials trials, int number, struct tally *tally)
{
    struct planned_run run = plan_run(&trials.parent->settings, number);
    if (!run.is_one_router)
        return run_network(trials, &run.scenario, tally);
    struct node_bench bench;
    torus_status status = run_bench(trials.parent, run.stimulus, &bench);
    if (status == TORUS_OK)
        status = count_run(tally, bench.engine, bench.rtl, run.stimulus.cycles);
    node_bench_release(&bench);
    return status;
}

/* Every run before the first that fails is made, so the count of threads changes no report. */
static void run_all(struct trials trials, int threads, qualify_observer *observe,
                    struct tally *tally)
{
#pragma omp parallel for schedule(dynamic) num_threads(threads ? threads : omp_get_max_threads())
    for (int number = 0; number < tally->runs; number++) {
        bool is_wanted;
#pragma omp critical(qualify)
        is_wanted = number < tally->first_failed && !tally->is_stopped;
        if (!is_wanted)
            continue;
        torus_status status = run_planned(trials, number, tally);
#pragma omp critical(qualify)
        {
            if (status != TORUS_OK && number < tally->first_failed) {
                tally->first_failed = number;
                tally->status = status;
            }
            tally->is_stopped |=
                observe && !observe((struct qualify_progress){tally->runs, ++tally->runs_done, 0});
        }
    }
}

/* Leaves out each feature without which the run still fails. Gives the run up to its failure. */
static struct stimulus shrink_stimulus(const torus_sim *base, struct stimulus stimulus,
                                       torus_status status)
{
    struct stimulus smallest = stimulus;
    for (int feature = -1; feature < FEATURES; feature++) {
        struct node_bench bench;
        stimulus.features = smallest.features & ~(feature < 0 ? 0 : 1U << feature);
        if (run_bench(base, stimulus, &bench) == status)
            smallest = (struct stimulus){stimulus.seed, stimulus.features, bench.bfm.cycle};
        node_bench_release(&bench);
    }
    return smallest;
}

static void shrink_one_router(struct qualification *qualification, struct stimulus stimulus,
                              torus_status status, FILE *lead)
{
    torus_sim *base = qualification->base;
    stimulus = shrink_stimulus(base, stimulus, status);
    fputs("It drives one router at its pins. Made small, it has random register reads", lead);
    fputs(stimulus.features ? ", and:" : ".", lead);
    for (enum feature feature = 0; feature < FEATURES; feature++)
        if (stimulus.features >> feature & 1)
            fprintf(lead, "\n  %s", feature_name(feature));
    struct node_bench bench;
    if (run_bench(base, stimulus, &bench) == status)
        sim_fail_as_one_router(base, &bench, stimulus, status);
    node_bench_release(&bench);
    qualification->failed = base;
}

/* Gives the failed run a report that says where it comes from. */
static torus_status report_failure(torus_sim *sim, struct trials trials, struct tally *tally)
{
    struct qualification *qualification = &sim->qualification;
    struct planned_run run = plan_run(&sim->settings, tally->first_failed);
    if (!is_finding(tally->status)) {
        run_planned(trials, tally->first_failed, tally); /* the report was another thread's */
        return failure(tally->status, "in a qualifying run: %s", torus_last_error());
    }
    char *report;
    size_t size;
    FILE *text = open_memstream(&report, &size);
    if (!text)
        return out_of_memory();
    fprintf(text, "FAILED: the edited RTL passed your run, but failed qualifying run %d of %d.\n",
            tally->first_failed + 1, tally->runs);
    if (run.is_one_router) {
        shrink_one_router(qualification, run.stimulus, tally->status, text);
    } else {
        trial_shrink(trials, &run.scenario, tally->status);
        fputs("Made small, it is this router with:\n ", text);
        trial_run(trials, &run.scenario, text, &qualification->failed);
    }
    torus_sim *failed = qualification->failed;
    bool is_repeated = failed && failed->status == tally->status && failed->report;
    fprintf(text, "\n\n%s", is_repeated ? failed->report : "");
    if (fclose(text) != 0 || !is_repeated) {
        free(report);
        return failure(TORUS_SYSTEM, "qualifying run %d failed, and could not be repeated",
                       tally->first_failed + 1);
    }
    free(failed->report);
    failed->report = report;
    return failure(tally->status, "%s", report);
}

static json_t *pass_to_json(const struct tally *tally)
{
    bool has_points = tally->points.size > 0;
    return json_pack("{si sI so so}", "runs", tally->runs, "router_cycles",
                     (json_int_t)tally->router_cycles, "rules",
                     has_points ? cover_rules_to_json(&tally->points) : json_null(), "points",
                     has_points ? cover_points_to_json(&tally->points) : json_null());
}

static torus_status run_plan(torus_sim *sim, qualify_observer *observe)
{
    struct qualification *qualification = &sim->qualification;
    config_auto_t *config = NULL;
    TRY(make_config(sim, &config));
    /* The base has the compiled router for all runs. Its settings repeat a failure of one router,
     * since it passes and is then qualified itself. */
    struct scenario shortest = scenario_of_words(1, "load=0 cycles=1");
    TRY(trial_new((struct trials){.given = config, .parent = sim}, &shortest, NULL,
                  &qualification->base));
    struct trials trials = {.given = config, .parent = qualification->base};
    int runs = plan_count(&sim->settings);
    struct tally tally = {.runs = runs, .first_failed = runs};
    run_all(trials, sim->settings.run.threads, observe, &tally);
    torus_status status = TORUS_OK;
    if (observe && is_finding(tally.status))
        observe((struct qualify_progress){runs, tally.runs_done, tally.first_failed + 1});
    if (tally.status != TORUS_OK)
        status = report_failure(sim, trials, &tally);
    else if (!tally.is_stopped && !(qualification->results = pass_to_json(&tally)))
        status = out_of_memory();
    free(tally.points.counts);
    return status;
}

/* A pass holds for that RTL, hardware and check, and for this build of the runs and the models. */
static torus_status hash_question(const torus_sim *sim, uint64_t *key)
{
    const struct settings *settings = &sim->settings;
    TRY(recipe_hash(
        &(struct plugin_recipe){sim->setup.sources, &settings->network.hardware, PLUGIN_POINTS},
        key));
    *key = hash_bytes(&settings->run.check, sizeof settings->run.check, *key);
    return hash_this_code(key);
}

static torus_status qualify(torus_sim *sim, qualify_observer *observe)
{
    struct qualification *qualification = &sim->qualification;
    uint64_t key;
    TRY(hash_question(sim, &key));
    qualification->results = cache_load_json("qualified", key);
    qualification->is_remembered = qualification->results;
    if (qualification->results)
        return TORUS_OK;
    torus_status status = run_plan(sim, observe);
    if (qualification->results)
        cache_save_json("qualified", key, qualification->results);
    return status;
}

static bool is_to_be_judged(const torus_sim *sim)
{
    return sim->setup.is_edited && sim->settings.run.engine == ENGINE_COSIM;
}

torus_status sim_qualify(torus_sim *sim, qualify_observer *observe)
{
    if (sim->status != TORUS_OK || sim->qualification.is_tried || !is_to_be_judged(sim) ||
        !sim->settings.run.qualify)
        return sim_outcome(sim);
    sim->qualification.is_tried = true;
    sim->status = qualify(sim, observe);
    if (sim->status != TORUS_OK)
        sim->report = strdup(torus_last_error());
    return sim->status;
}

void qualification_release(struct qualification *qualification)
{
    if (qualification->failed != qualification->base)
        torus_sim_free(qualification->failed);
    torus_sim_free(qualification->base);
    json_decref(qualification->results);
}

json_t *sim_qualification_to_json(const torus_sim *sim)
{
    const struct qualification *qualification = &sim->qualification;
    if (!is_to_be_judged(sim))
        return json_null();
    const char *status = qualification->results  ? "passed"
                         : qualification->failed ? "failed"
                                                 : "skipped";
    json_t *object =
        json_pack("{ss sb}", "status", status, "remembered", qualification->is_remembered);
    if (qualification->results)
        json_object_update(object, qualification->results);
    return object;
}
