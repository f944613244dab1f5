/* Many copies of one network run side by side in the lanes, each with one mutant in all its nodes.
 */
#include <string.h>
#include <sys/param.h>

#include "model/settings/config.h"
#include "sim/run/scenario.h"
#include "tb/lanes/lanes.h"
#include "tests/mutants/mutants.h"
#include "util/fail.h"
#include "util/tools.h"

/* An engine whose routers are all one mutant. */
struct mutant_engine {
    struct rtl_engine engine;
    const struct rtl_engine *shared;
    uint32_t number;
};

struct routers {
    const struct mutant_engine *owner;
    struct routers *shared;
    int count;
    struct input_pins inputs[];
};

static int batch(const struct rtl_engine *engine)
{
    const struct rtl_engine *shared = ((const struct mutant_engine *)engine)->shared;
    return shared->batch(shared);
}

static struct routers *create(const struct rtl_engine *engine, int count, uint64_t seed)
{
    const struct mutant_engine *owner = (const struct mutant_engine *)engine;
    struct routers *routers = malloc(sizeof *routers + (size_t)count * sizeof *routers->inputs);
    if (!routers)
        return NULL;
    *routers = (struct routers){owner, owner->shared->create(owner->shared, count, seed), count};
    if (routers->shared)
        return routers;
    free(routers);
    return NULL;
}

static void destroy(struct routers *routers)
{
    if (routers)
        routers->owner->shared->destroy(routers->shared);
    free(routers);
}

static struct rtl_stop tick(struct routers *routers, int first, const struct input_pins *inputs,
                            struct output_pins *outputs)
{
    const struct mutant_engine *owner = routers->owner;
    int count = MIN(routers->count - first, batch(&owner->engine));
    for (int at = 0; at < count; at++)
        routers->inputs[at] = mutant_inputs(owner->number, inputs[at]);
    return owner->shared->tick(routers->shared, first, routers->inputs, outputs);
}

struct campaign {
    struct mutants *mutants;
    const torus_config *config;
    bool may_links_fail;
    int next;
    torus_status status;
    char report[1000]; /* a run that is still under way may replace the last error */
};

static torus_status try_mutant(const struct campaign *campaign, const struct rtl_engine *shared,
                               struct mutant *mutant)
{
    struct mutant_engine engine = {
        {.name = shared->name, .batch = batch, .create = create, .destroy = destroy, .tick = tick},
        shared,
        mutant->number};
    torus_sim *sim = NULL;
    torus_status status =
        sim_new(campaign->config, campaign->mutants->parent, &engine.engine, &sim);
    if (status == TORUS_OK)
        status = torus_sim_drain(sim, UINT64_MAX);
    /* RTL and model have agreed until then. */
    if (campaign->may_links_fail && status == TORUS_VIOLATION &&
        strstr(torus_last_error(), "keeps failing"))
        status = TORUS_OK;
    torus_sim_free(sim);
    mutant->is_caught = is_finding(status);
    return mutant->is_caught ? TORUS_OK : status;
}

static void try_mutants(const struct rtl_engine *shared, void *context)
{
    struct campaign *campaign = context;
    while (campaign->next < campaign->mutants->count && campaign->status == TORUS_OK) {
        struct mutant *mutant = &campaign->mutants->live[campaign->next++];
        torus_status status = try_mutant(campaign, shared, mutant);
        if (status == TORUS_OK)
            continue;
        campaign->status = status;
        snprintf(campaign->report, sizeof campaign->report, "%s", torus_last_error());
    }
}

static torus_status run(struct mutants *mutants, const torus_config *config, bool may_links_fail)
{
    struct campaign campaign = {
        .mutants = mutants, .config = config, .may_links_fail = may_links_fail};
    lanes_share(mutants->parent->setup.lanes, try_mutants, &campaign);
    return campaign.status == TORUS_OK ? TORUS_OK : failure(campaign.status, "%s", campaign.report);
}

torus_status run_network(struct mutants *mutants, unsigned seed)
{
    struct scenario scenario = scenario_of_seed(seed);
    config_auto_t *config = NULL;
    TRY(scenario_apply(&scenario, mutants->parent->config, &config, NULL));
    return run(mutants, config, false);
}

torus_status run_directed(struct mutants *mutants, unsigned number)
{
    char path[PATH_MAX];
    TRY(path_format(path, "directed_%u.ini", number));
    config_auto_t *config = NULL;
    TRY(config_copy(mutants->parent->config, &config));
    TRY(torus_config_load(config, path));
    return run(mutants, config, true);
}
