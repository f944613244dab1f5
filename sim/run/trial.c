#include "sim/run/trial.h"

#include "model/settings/config.h"
#include "sim/run/sim.h"

torus_status trial_new(struct trials trials, const struct scenario *scenario, FILE *flags,
                       torus_sim **sim)
{
    config_auto_t *config = NULL;
    TRY(scenario_apply(scenario, trials.given, &config, flags));
    return sim_new(config, trials.parent, trials.shared, sim);
}

struct trial trial_run(struct trials trials, const struct scenario *scenario, FILE *flags,
                       torus_sim **kept)
{
    torus_sim *sim = NULL;
    struct trial trial = {.status = trial_new(trials, scenario, flags, &sim)};
    if (trial.status == TORUS_OK) {
        trial.status = torus_sim_drain(sim, UINT64_MAX);
        trial.router_cycles = geometry_nodes(&sim->settings.network.geometry) * sim->cycle;
        trial.packets = sim->results.packets_delivered;
    }
    if (kept)
        *kept = sim;
    else
        torus_sim_free(sim);
    return trial;
}

struct team {
    struct trials trials;
    trial_worker *work;
    void *context;
};

static void work_in_lanes(const struct rtl_engine *engine, void *context)
{
    const struct team *team = context;
    team->work((struct trials){team->trials.given, team->trials.parent, engine}, team->context);
}

void trials_side_by_side(struct trials trials, trial_worker *work, void *context)
{
    const struct lanes *lanes = trials.parent->setup.lanes;
#pragma omp parallel
    if (lanes)
        lanes_share(lanes, work_in_lanes, &(struct team){trials, work, context});
    else
        work(trials, context);
}

static bool shrink_setting(struct trials trials, struct scenario *scenario, int setting,
                           torus_status status)
{
    const char *simpler;
    for (int index = 0; (simpler = scenario_simpler(scenario, setting, index)); index++) {
        struct scenario tried = *scenario;
        tried.value[setting] = label_of("%s", simpler);
        if (trial_run(trials, &tried, NULL, NULL).status == status) {
            *scenario = tried;
            return true;
        }
    }
    return false;
}

void trial_shrink(struct trials trials, struct scenario *scenario, torus_status status)
{
    for (bool shrank = true; shrank;) {
        shrank = false;
        for (int setting = 0; setting < DRAWN_SETTINGS; setting++)
            shrank |= shrink_setting(trials, scenario, setting, status);
    }
}
