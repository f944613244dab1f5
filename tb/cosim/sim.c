/* Puts a simulation together from the parts that its settings call for. */
#include "sim.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "config.h"
#include "fail.h"
#include "gates.h"
#include "plugin.h"

const char *torus_version(void)
{
    return TORUS_VERSION;
}

static bool has_model(const struct settings *settings)
{
    return settings->engine == ENGINE_MODEL ||
           (settings->engine == ENGINE_COSIM && settings->check == CHECK_ALL);
}

static bool has_bench(const struct settings *settings)
{
    return settings->check != CHECK_QUICK;
}

static bool has_pins(const struct settings *settings)
{
    return has_bench(settings) || settings->record[0];
}

static double usable_memory(void)
{
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && (double)limit.rlim_cur < bytes)
        return (double)limit.rlim_cur;
    return bytes;
}

static torus_status check_size(const struct settings *settings)
{
    size_t node_bytes = workload_node_bytes() + waits_node_bytes(settings);
    if (has_model(settings))
        node_bytes += model_node_bytes(settings, has_pins(settings));
    if (has_bench(settings))
        node_bytes += bench_node_bytes(settings);
    const double gib = 1 << 30;
    double needed = (double)node_bytes * geometry_nodes(&settings->geometry);
    if (needed <= usable_memory())
        return TORUS_OK;
    return failure(
        TORUS_BAD_INPUT,
        "dims = %s is too large: with full buffers it takes %.1f GiB of memory, and "
        "there are %.1f\n"
        "  At %zu KiB a node, about %.0f nodes fit. Use fewer nodes or smaller buffers%s.",
        geometry_label(&settings->geometry).text, needed / gib, usable_memory() / gib,
        node_bytes / 1024 + 1, usable_memory() / (double)node_bytes,
        has_bench(settings) ? ", or the model alone (`torus sim`)" : "");
}

static struct buffer_view view_model(const void *model, int node, int port, int vc)
{
    return model_buffer(model, node, port, vc);
}

static struct buffer_view view_pins(const void *checkers, int node, int port, int vc)
{
    return checkers_buffer(checkers, node, port, vc);
}

torus_status sim_load_plugin(const torus_sim *sim, enum plugin_kind kind,
                             const struct plugin_api **plugin)
{
    const struct rtl_sources *sources = sim->gates ? sim->gates : sim->sources;
    return plugin_load(&(struct plugin_recipe){sources, &sim->settings.hardware, kind}, plugin);
}

static torus_status add_bench(torus_sim *sim)
{
    const struct settings *settings = &sim->settings;
    const struct plugin_api *plugin = NULL;
    if (settings->engine != ENGINE_MODEL) {
        TRY(rtl_sources_read(settings->rtl, &sim->sources));
        if (settings->netlist)
            TRY(gates_make(settings, &sim->gates));
        TRY(sim_load_plugin(sim, settings->coverage ? PLUGIN_COVERAGE : PLUGIN_FAST, &plugin));
    }
    sim->bench = malloc(sizeof *sim->bench);
    return sim->bench ? bench_init(sim->bench, settings, sim->workload, plugin) : out_of_memory();
}

/* A settings file may have a target and a library for torus synth. */
static torus_status refuse_unused(const torus_config *config, const struct settings *settings)
{
    static const char *const of_netlist[] = {"target", "liberty"};
    for (size_t at = 0; at < sizeof of_netlist / sizeof *of_netlist; at++)
        if (!settings->netlist && config_text(config, of_netlist[at]) &&
            !config_origin(config, of_netlist[at]))
            return config_refuse(config, of_netlist[at],
                                 "would not be used, since no netlist is simulated\n"
                                 "  Set netlist = on, or use torus synth.");
    if (settings->engine == ENGINE_MODEL && (settings->rtl[0] || settings->netlist))
        return config_refuse(config, settings->rtl[0] ? "rtl" : "netlist",
                             "would not be used, since the engine is the model\n"
                             "  Set engine = rtl, or use torus cosim.");
    return TORUS_OK;
}

static torus_status assemble(torus_sim *sim, const torus_config *config)
{
    const struct settings *settings = &sim->settings;
    TRY(config_resolve(config, &sim->settings));
    TRY(refuse_unused(config, settings));
    TRY(check_size(settings));
    const char *origin = config_origin(config, "break_rule");
    sim->break_rule_origin = origin ? strdup(origin) : NULL;
    TRY(workload_new(settings, &sim->workload));
    if (settings_take_mail(settings))
        TRY(post_init(&sim->post, geometry_nodes(&settings->geometry)));
    if (has_bench(settings))
        TRY(add_bench(sim));
    if (has_model(settings))
        TRY(model_new(settings, sim->workload, has_pins(settings), &sim->model));
    if (settings->record[0])
        TRY(recorder_new(settings, &sim->recorder));
    return waits_init(&sim->waits, settings,
                      has_model(settings)
                          ? (struct buffer_source){view_model, sim->model}
                          : (struct buffer_source){view_pins, sim->bench->hosts.checkers});
}

torus_status torus_sim_new(const torus_config *config, torus_sim **sim)
{
    REQUIRE(sim);
    *sim = NULL;
    REQUIRE(config);
    *sim = calloc(1, sizeof **sim);
    if (!*sim)
        return out_of_memory();
    torus_status status = assemble(*sim, config);
    if (status != TORUS_OK) {
        torus_sim_free(*sim);
        *sim = NULL;
    }
    return status;
}

void torus_sim_free(torus_sim *sim)
{
    if (!sim)
        return;
    post_release(&sim->post);
    waits_release(&sim->waits);
    recorder_free(sim->recorder);
    model_free(sim->model);
    if (sim->bench)
        bench_release(sim->bench);
    free(sim->bench);
    rtl_sources_free(sim->gates);
    rtl_sources_free(sim->sources);
    workload_free(sim->workload);
    free(sim->break_rule_origin);
    free(sim->report);
    free(sim);
}

bool torus_sim_done(const torus_sim *sim)
{
    return !sim || sim->done || sim->finished || sim->status != TORUS_OK ||
           (sim->post.open && workload_done(sim_workload(sim), sim->cycle));
}

uint64_t torus_sim_cycle(const torus_sim *sim)
{
    return sim ? (uint64_t)sim->cycle : 0;
}

static torus_status write_files(torus_sim *sim)
{
    if (sim->status == TORUS_SYSTEM)
        return TORUS_OK;
    if (sim->recorder)
        TRY(recorder_finish(sim->recorder));
    return sim->status == TORUS_OK ? TORUS_OK : sim_save_evidence(sim);
}

torus_status torus_sim_finish(torus_sim *sim)
{
    REQUIRE(sim);
    if (sim->post.calling)
        return sim_can_run(sim);
    if (!sim->finished) {
        sim_close_post(sim);
        sim->finished = true;
        TRY(write_files(sim));
    }
    return sim_outcome(sim);
}
