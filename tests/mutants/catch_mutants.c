/* catch_mutants SETTINGS-FILE NUMBER...
 *
 * Co-simulates mutants of the netlist that the file's `rtl` names, each up to its first failure,
 * and prints a line for each: its number, and the bench and seed that caught it or "survived".
 * Number 0 is the netlist without a mutation. */
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "model/settings/config.h"
#include "sim/run/scenario.h"
#include "tests/rtl/one_router.h"

struct netlist {
    torus_config *config;
    struct settings settings;
    const struct rtl_engine *plugin;
};

static torus_status run_alone(const struct netlist *netlist, unsigned seed)
{
    enum { CYCLES = 50000 };
    torus_status status =
        run_one_router(netlist->plugin, &netlist->settings.network.hardware, seed, CYCLES);
    /* A netlist has no assertions, so it is the simulator that has given up. */
    return status == TORUS_VIOLATION ? TORUS_SYSTEM : status;
}

/* Frees `config`, which is complete if `status` is TORUS_OK. */
static torus_status drain(torus_status status, torus_config *config)
{
    torus_sim *sim = NULL;
    if (status == TORUS_OK)
        status = torus_sim_new(config, &sim);
    if (status == TORUS_OK)
        status = torus_sim_drain(sim, UINT64_MAX);
    torus_sim_free(sim);
    torus_config_free(config);
    return is_finding(status) && strstr(torus_last_error(), "did not converge") ? TORUS_SYSTEM
                                                                                : status;
}

/* One run of `torus cosim --seeds`. */
static torus_status run_network(const struct netlist *netlist, unsigned seed)
{
    struct scenario scenario = scenario_of_seed(seed);
    torus_config *config = NULL;
    torus_status status = scenario_apply(&scenario, netlist->config, &config, NULL);
    return drain(status, config);
}

/* What random networks do seldom or never, from the files directed_1.ini on. */
static torus_status run_directed(const struct netlist *netlist, unsigned number)
{
    char path[PATH_MAX];
    TRY(path_format(path, "directed_%u.ini", number));
    torus_config *config = NULL;
    torus_status status = config_copy(netlist->config, &config);
    if (status == TORUS_OK)
        status = torus_config_load(config, path);
    status = drain(status, config);
    /* RTL and model have agreed until then. */
    return status == TORUS_VIOLATION && strstr(torus_last_error(), "keeps failing") ? TORUS_OK
                                                                                    : status;
}

/* The cheap ones first. */
static const struct stage {
    const char *bench;
    int reliable;
    torus_status (*run)(const struct netlist *netlist, unsigned seed);
    unsigned first_seed, last_seed;
} stages[] = {
    {"alone", 0, run_alone, 1, 2},       {"network", 0, run_network, 1, 12},
    {"alone", 0, run_alone, 3, 12},      {"network", 1, run_network, 1, 20},
    {"directed", 1, run_directed, 1, 4},
};

static torus_status try_mutant(const struct netlist *netlist, const char *number)
{
    if (setenv("TORUS_MUTANT", number, 1) != 0)
        return out_of_memory();
    for (const struct stage *stage = stages; stage < stages + sizeof stages / sizeof *stages;
         stage++) {
        if (stage->reliable != netlist->settings.network.hardware.reliable)
            continue;
        for (unsigned seed = stage->first_seed; seed <= stage->last_seed; seed++) {
            torus_status status = stage->run(netlist, seed);
            if (is_finding(status)) {
                printf("%s %s %u\n", number, stage->bench, seed);
                return TORUS_OK;
            }
            if (status != TORUS_OK)
                return failure(status, "mutant %s, %s, seed %u: %s", number, stage->bench, seed,
                               torus_last_error());
        }
    }
    printf("%s survived\n", number);
    return TORUS_OK;
}

static torus_status load(struct netlist *netlist, const char *path)
{
    TRY(torus_config_load(netlist->config, path));
    TRY(torus_config_set(netlist->config, "engine", "cosim"));
    TRY(config_resolve(netlist->config, &netlist->settings));
    return plugin_load_for(&netlist->settings, PLUGIN_POINTS, &netlist->plugin);
}

int main(int argc, char **argv)
{
    struct netlist netlist = {.config = torus_config_new()};
    setlinebuf(stdout);
    torus_status status =
        argc > 2 ? load(&netlist, argv[1])
                 : failure(TORUS_BAD_INPUT, "usage: catch_mutants SETTINGS-FILE NUMBER...");
    for (int at = 2; at < argc && status == TORUS_OK; at++)
        status = try_mutant(&netlist, argv[at]);
    if (status != TORUS_OK)
        fprintf(stderr, "catch_mutants: %s\n", torus_last_error());
    torus_config_free(netlist.config);
    return (int)status;
}
