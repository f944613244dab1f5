/* Puts a simulation together from the parts that its settings call for. */
#include "sim/run/sim.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "model/settings/given.h"
#include "model/settings/outputs.h"
#include "util/fail.h"

const char *torus_version(void)
{
    return TORUS_VERSION;
}

static double usable_memory(void)
{
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && (double)limit.rlim_cur < bytes)
        return (double)limit.rlim_cur;
    return bytes;
}

static double bytes_needed(const struct settings *settings, int ranks)
{
    size_t node_bytes = workload_node_bytes();
    if (has_model(settings))
        node_bytes += model_node_bytes(settings, has_pins(settings));
    if (has_checkers(settings))
        node_bytes += bench_node_bytes(settings);
    double nodes = geometry_nodes(&settings->network.geometry);
    double routers = !has_rtl(settings)                 ? 0
                     : settings->run.rtl_nodes.is_given ? box_nodes(&settings->run.rtl_nodes)
                                                        : nodes;
    return (nodes * (double)node_bytes + routers * (double)rtl_network_node_bytes(settings)) /
               ranks +
           nodes * (double)waits_node_bytes(&settings->network);
}

static torus_status check_size(const struct settings *settings, int ranks)
{
    const double gib = 1 << 30;
    int nodes = geometry_nodes(&settings->network.geometry);
    if (ranks > nodes)
        return failure(TORUS_BAD_INPUT,
                       "dims = %s cannot be split among %d ranks\n"
                       "  Each needs a node, and there are %d. Start fewer ranks.",
                       geometry_label(&settings->network.geometry).text, ranks, nodes);
    double needed = bytes_needed(settings, ranks);
    size_t node_bytes = (size_t)(needed / nodes);
    if (needed <= usable_memory())
        return TORUS_OK;
    return failure(
        TORUS_BAD_INPUT,
        "dims = %s is too large: with full buffers it takes %.1f GiB of memory, and "
        "there are %.1f\n"
        "  At %zu KiB a node, about %.0f nodes fit. Use fewer nodes or smaller buffers%s.",
        geometry_label(&settings->network.geometry).text, needed / gib, usable_memory() / gib,
        node_bytes / 1024 + 1, usable_memory() / (double)node_bytes,
        has_bench(settings) ? ", or the model alone (`torus sim`)" : "");
}

/* A settings file may have a target and a library for torus synth. */
static torus_status refuse_unused(const torus_config *config, const struct settings *settings)
{
    static const char *const of_netlist[] = {"target", "liberty"};
    for (size_t at = 0; at < sizeof of_netlist / sizeof *of_netlist; at++)
        if (!settings->run.netlist && config_text(config, of_netlist[at]) &&
            !config_origin(config, of_netlist[at]))
            return config_refuse(config, of_netlist[at],
                                 "would not be used, since no netlist is simulated\n"
                                 "  Set netlist = on, or use torus synth.");
    if (settings->run.engine == ENGINE_MODEL && (settings->input.rtl[0] || settings->run.netlist))
        return config_refuse(config, settings->input.rtl[0] ? "rtl" : "netlist",
                             "would not be used, since the engine is the model\n"
                             "  Set engine = rtl, or use torus cosim.");
    return TORUS_OK;
}

static torus_status check_observation(const torus_config *config, const struct settings *settings)
{
    const char *key = outputs_observing(config);
    if (key && !has_model(settings))
        return config_refuse(
            config, key,
            "observes the model, and this run has none\n"
            "  Use torus sim with engine = model, or torus cosim with check = all.");
    if (key && config->ranks)
        return config_refuse(config, key,
                             "needs the whole network in one process\n  Run this without mpirun.");
    return TORUS_OK;
}

/* A part that could not be built answers nothing, so it is not kept. */
torus_status sim_build_parts(torus_sim *sim, const struct ranks *ranks)
{
    TRY(worker_pool_new(&sim->setup, ranks, &sim->pool));
    torus_status status = parts_ask(sim->pool, REQUEST_BUILD, 0, &(struct summary){0});
    if (status != TORUS_OK) {
        worker_pool_free(sim->pool);
        sim->pool = NULL;
        return status;
    }
    const struct part *part = worker_pool_first_part(sim->pool);
    if (!sim->observation && output_observes(&sim->settings.output))
        TRY(observation_new(&sim->settings, &sim->observation));
    if (sim->observation)
        observation_attach(sim->observation, part->model, part->workload);
    return TORUS_OK;
}

static torus_status assemble(torus_sim *sim, const torus_config *config,
                             const struct rtl_engine *shared)
{
    const struct settings *settings = &sim->settings;
    TRY(config_resolve(config, &sim->given));
    sim->settings = sim->given;
    failures_keep_live(&settings->network, &sim->settings.job.failures);
    TRY(config_copy(config, &sim->config));
    if (settings->network.topology.family)
        return sim_build_graph(sim, config, usable_memory());
    TRY(refuse_unused(config, settings));
    TRY(check_observation(config, settings));
    TRY(sim_check_job(sim, config));
    const struct ranks *ranks = traffic_takes_messages(&settings->traffic) ? NULL : config->ranks;
    TRY(check_size(settings, ranks ? ranks->count : 1));
    sim->waits.settings = &settings->network;
    TRY(setup_init(&sim->setup, settings, sim->parent ? &sim->parent->setup : NULL, shared));
    if (traffic_takes_messages(&settings->traffic))
        TRY(message_port_init(&sim->messages, geometry_nodes(&settings->network.geometry)));
    if (settings->output.record[0])
        TRY(recorder_new(settings, &sim->recorder));
    return sim_build_parts(sim, ranks);
}

torus_status sim_new(const torus_config *config, const torus_sim *parent,
                     const struct rtl_engine *shared, torus_sim **sim)
{
    ALLOCATE(*sim, 1);
    (*sim)->parent = parent;
    torus_status status = assemble(*sim, config, shared);
    if (status != TORUS_OK) {
        torus_sim_free(*sim);
        *sim = NULL;
    }
    return status;
}

torus_status torus_sim_new(const torus_config *config, torus_sim **sim)
{
    REQUIRE(sim);
    *sim = NULL;
    REQUIRE(config);
    return sim_new(config, NULL, NULL, sim);
}

void torus_sim_free(torus_sim *sim)
{
    if (!sim)
        return;
    qualification_release(&sim->qualification);
    message_port_release(&sim->messages);
    waits_release(&sim->waits);
    recorder_free(sim->recorder);
    observation_free(sim->observation);
    worker_pool_free(sim->pool);
    graph_free(sim->graph);
    setup_release(&sim->setup);
    torus_config_free(sim->config);
    free(sim->report);
    free(sim);
}

bool torus_sim_done(const torus_sim *sim)
{
    return !sim || sim->done || sim->finished || sim->status != TORUS_OK ||
           (sim->messages.open && workload_done(sim->setup.totals, sim->cycle));
}

uint64_t torus_sim_cycle(const torus_sim *sim)
{
    return !sim ? 0 : (uint64_t)(sim->setup.is_job ? sim->job_cycle : sim->cycle);
}

static torus_status write_files(torus_sim *sim)
{
    if (sim->status == TORUS_SYSTEM)
        return TORUS_OK;
    if (sim->recorder)
        TRY(recorder_finish(sim->recorder));
    bool is_over = sim->done || sim->status != TORUS_OK;
    torus_status status =
        sim->observation
            ? observation_finish(sim->observation, is_over ? sim->results.cycles : sim->cycle)
            : TORUS_OK;
    if (status == TORUS_OK && output_has_waveform(&sim->settings.output))
        status = part_save_whole_waveform(worker_pool_first_part(sim->pool));
    if (sim->status == TORUS_OK || sim->status == TORUS_BAD_INPUT)
        return status;
    /* The evidence comes last, as it takes the model apart, and must not hide that failure. */
    char *report = status != TORUS_OK ? strdup(torus_last_error()) : NULL;
    torus_status saved = sim_save_evidence(sim_that_failed(sim));
    if (saved == TORUS_OK && status != TORUS_OK)
        saved = failure(status, "%s", report ? report : "out of memory");
    free(report);
    return saved;
}

torus_status torus_sim_finish(torus_sim *sim)
{
    REQUIRE(sim);
    if (sim->messages.calling)
        return sim_can_run(sim);
    if (!sim->finished) {
        sim_close_message_port(sim);
        if (sim->done && !sim->parent)
            sim_qualify(sim, NULL); /* a failure becomes the run's */
        TRY(sim_gather_hottest(sim, &sim->hottest));
        sim->finished = true;
        sim->unwritten = write_files(sim);
        return sim->unwritten != TORUS_OK ? sim->unwritten : sim_outcome(sim);
    }
    if (sim->unwritten != TORUS_OK)
        return failure(sim->unwritten,
                       "the run is finished, and its files could not all be written");
    return sim_outcome(sim);
}
