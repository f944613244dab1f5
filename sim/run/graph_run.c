/* A run on a topology: the packet-level simulator, in place of the worker pool and its parts. */
#include <inttypes.h>
#include <sys/param.h>

#include "model/graph/graph.h"
#include "model/settings/given.h"
#include "model/settings/outputs.h"
#include "model/topology/topology.h"
#include "sim/run/sim.h"

#define OWN_FAULT "; this is a fault of the simulator"

/* Its packets and refunds are numbered with 32 bits, which this much memory cannot exhaust. */
static const double MOST_BYTES = 0x1p38;

torus_status sim_build_graph(torus_sim *sim, const torus_config *config, double memory)
{
    const struct settings *settings = &sim->settings;
    const double gib = 1 << 30;
    if (config->ranks && config->ranks->count > 1)
        return config_refuse(config, "topology",
                             "cannot be split among ranks\n  Run this without mpirun.");
    const char *inside = outputs_observing(config);
    if (inside && strcmp(inside, "message_csv") != 0)
        return config_refuse(config, inside,
                             "observes the RTL's torus, and not a topology\n"
                             "  Leave out %s, or use dims in place of topology.",
                             inside);
    if (settings->run.threads > 1)
        return config_refuse(config, "threads",
                             "does not apply to a topology\n  It runs on one. Leave out threads.");
    double needed = graph_bytes(&settings->network, &settings->traffic) +
                    settings->network.topology.nodes * (double)workload_node_bytes();
    memory = MIN(memory, MOST_BYTES);
    if (needed > memory)
        return config_refuse(config, "topology",
                             "is too large: with full buffers it takes %.1f GiB of memory, and "
                             "there are %.1f\n  Use fewer nodes, VCs or tokens.",
                             needed / gib, memory / gib);
    sim->setup.settings = settings;
    TRY(workload_new(settings, &sim->setup.totals));
    if (inside) {
        TRY(observation_new(settings, &sim->observation));
        observation_attach(sim->observation, NULL, sim->setup.totals);
    }
    return graph_new(&settings->network, &settings->traffic, sim->setup.totals, &sim->graph);
}

static torus_status fail_accounts(torus_sim *sim, const char *what)
{
    return sim_fail_now(sim, TORUS_VIOLATION, NO_NODE, "accounts", "%s" OWN_FAULT, what);
}

/* Either all has arrived, or what has not never will. */
static torus_status check_rest(torus_sim *sim)
{
    struct graph_audit audit = graph_audit(sim->graph);
    if (audit.packets != workload_in_flight(sim->setup.totals))
        return fail_accounts(sim, "the packets in the queues are not those still in flight");
    if (audit.packets == 0)
        return audit.tokens_are_home
                   ? TORUS_OK
                   : fail_accounts(sim, "the network is empty, and tokens are missing");
    struct phrase example = {""};
    if (audit.router != NO_ROUTER)
        example = phrase_of(", such as one behind port %d of router %d", audit.port, audit.router);
    return sim_fail_now(sim, TORUS_DEADLOCK, NO_NODE, "progress",
                        "%" PRId64 " packets can never move%s" OWN_FAULT, audit.packets,
                        example.text);
}

torus_status sim_run_graph(torus_sim *sim, int64_t until)
{
    struct workload *workload = sim->setup.totals;
    if (sim->done || until <= sim->cycle)
        return TORUS_OK;
    int64_t last = graph_run(sim->graph, until);
    bool is_still = graph_is_still(sim->graph);
    bool has_ended = workload_in_flight(workload) != 0 || workload_is_stuck(workload);
    sim->cycle = is_still && has_ended ? last + 1 : until;
    TRY(sim_check_hosts(sim));
    if (!is_still || (workload_in_flight(workload) == 0 && !workload_done(workload, until)))
        return TORUS_OK;
    sim->results = workload_results(workload, sim->cycle);
    sim->cycle = MIN(sim->cycle, MAX(last + 1, sim->results.cycles));
    TRY(check_rest(sim));
    sim->done = true;
    return TORUS_OK;
}
