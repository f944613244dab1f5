/* catch_mutants SETTINGS-FILE COUNT
 *
 * Co-simulates the mutants 1 to COUNT of the netlist that the file's `rtl` names, and prints a line
 * for each: its number, and the bench and seed that caught it or "survived". Number 0 is the
 * netlist without a mutation. It takes part in every run, and must never fail. */
#include <inttypes.h>

#include "model/settings/config.h"
#include "tests/mutants/mutants.h"
#include "util/fail.h"
#include "util/words.h"

enum { DIRECT = 1, RELIABLE = 2 };

/* The cheap ones first. */
static const struct stage {
    const char *bench;
    torus_status (*run)(struct mutants *mutants, unsigned seed);
    unsigned last_seed;
    unsigned links;
} stages[] = {
    {"alone", run_alone, 12, DIRECT | RELIABLE},
    {"edges", run_both_edges, 1, DIRECT | RELIABLE},
    {"network", run_network, 20, DIRECT | RELIABLE},
    {"directed", run_directed, 4, RELIABLE},
    {"counters", run_counters, 1, DIRECT},
};

static torus_status try_seed(struct mutants *mutants, const struct stage *stage, unsigned seed)
{
    torus_status status = stage->run(mutants, seed);
    if (status == TORUS_OK && mutants->live[0].is_caught)
        status = failure(TORUS_MISMATCH, "the netlist fails without any mutation");
    if (status != TORUS_OK)
        return failure(status, "%s, seed %u: %s", stage->bench, seed, torus_last_error());
    int survivors = 0;
    for (int at = 0; at < mutants->count; at++) {
        if (mutants->live[at].is_caught)
            printf("%" PRIu32 " %s %u\n", mutants->live[at].number, stage->bench, seed);
        else
            mutants->live[survivors++] = mutants->live[at];
    }
    mutants->count = survivors;
    return TORUS_OK;
}

static torus_status try_stages(const torus_sim *parent, int last_number)
{
    struct mutants mutants = {.parent = parent, .count = last_number + 1};
    for (int at = 0; at < mutants.count; at++)
        mutants.live[at].number = (uint32_t)at;
    unsigned links = parent->settings.network.hardware.reliable ? RELIABLE : DIRECT;
    for (const struct stage *stage = stages; stage < stages + sizeof stages / sizeof *stages;
         stage++)
        for (unsigned seed = 1; stage->links & links && seed <= stage->last_seed; seed++)
            TRY(try_seed(&mutants, stage, seed));
    for (int at = 1; at < mutants.count; at++)
        printf("%" PRIu32 " survived\n", mutants.live[at].number);
    return TORUS_OK;
}

static torus_status catch_mutants(int argc, char **argv)
{
    int64_t count = 0;
    if (argc != 3 || !parse_whole(argv[2], &count) || count < 1 || count >= MAX_MUTANTS)
        return failure(TORUS_BAD_INPUT, "usage: catch_mutants SETTINGS-FILE COUNT");
    config_auto_t *config = torus_config_new();
    TRY(torus_config_load(config, argv[1]));
    TRY(torus_config_set(config, "engine", "cosim"));
    TRY(torus_config_set(config, "netlist", "on"));
    TRY(torus_config_set(config, "target", "generic"));
    torus_sim *parent = NULL;
    TRY(torus_sim_new(config, &parent));
    torus_status status = try_stages(parent, (int)count);
    torus_sim_free(parent);
    return status;
}

int main(int argc, char **argv)
{
    setlinebuf(stdout);
    torus_status status = catch_mutants(argc, argv);
    if (status != TORUS_OK)
        fprintf(stderr, "catch_mutants: %s\n", torus_last_error());
    return (int)status;
}
