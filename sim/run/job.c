/* A job's failures: each ends the network that it ran on, and another is booted in its place. */
#include <inttypes.h>

#include "model/settings/given.h"
#include "model/settings/outputs.h"
#include "sim/run/sim.h"

static struct workload *hosts_of(const torus_sim *sim)
{
    return part_workload(worker_pool_first_part(sim->pool));
}

torus_status sim_check_job(const torus_sim *sim, const torus_config *config)
{
    static const char *const of_one_shape[] = {"record", "link_csv", "timeline", "plot", "follow"};
    const struct settings *settings = &sim->settings;
    bool may_fail = settings->job.failures.count > 0;
    if (job_is_interrupted(&settings->job) && config->ranks)
        return config_refuse(config, may_fail ? "fail_node" : "checkpoint_every",
                             "needs the whole network in one process\n  Run this without mpirun.");
    const char *key = settings->run.rtl_nodes.is_given         ? "rtl_nodes"
                      : output_has_waveform(&settings->output) ? "waveform"
                                                               : NULL;
    for (size_t at = 0; at < sizeof of_one_shape / sizeof *of_one_shape; at++)
        key = config_has(config, of_one_shape[at]) ? of_one_shape[at] : key;
    if (may_fail && key)
        return config_refuse(config, key,
                             "is for one network, and a restart makes another\n"
                             "  Leave out %s, or fail_node.",
                             key);
    return TORUS_OK;
}

int64_t sim_next_failure(const torus_sim *sim)
{
    int64_t failure = job_next_failure(&sim->settings.job);
    return failure == NEVER || workload_ends_by(hosts_of(sim), sim->cycle, failure) ? NEVER
                                                                                    : failure;
}

torus_status sim_restart(torus_sim *sim)
{
    struct settings after = sim->settings;
    torus_status status = workload_fail(sim->setup.totals, hosts_of(sim), &after);
    if (status != TORUS_OK)
        return failure(status, "the job cannot go on after the failure in cycle %" PRId64 ": %s",
                       sim_job(sim).cycles_before_boot + sim_next_failure(sim), torus_last_error());
    worker_pool_free(sim->pool);
    sim->pool = NULL;
    sim->settings = after;
    sim->cycle = sim->in_flight_at_last_look = 0;
    TRY(workload_restart(sim->setup.totals));
    return sim_build_parts(sim, NULL);
}

struct job_results sim_job(const torus_sim *sim)
{
    return workload_job(sim->setup.is_job && sim->pool ? hosts_of(sim) : sim->setup.totals);
}
