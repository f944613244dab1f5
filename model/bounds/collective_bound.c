/* What a collective must move, whatever its algorithm: through each node's links and FIFOs, and
 * through those of all nodes together. */
#include <math.h>
#include <stdlib.h>

#include "model/bounds/bound.h"
#include "model/bounds/demand.h"
#include "model/settings/timing.h"
#include "model/traffic/address.h"
#include "util/fail.h"

struct vectors {
    double sent, received;
};

/* For a group of `own` of the `all` ranks, from and to the others. */
static struct vectors least_vectors(enum pattern pattern, double own, double all, bool has_root)
{
    if (own == all)
        return (struct vectors){0};
    switch (pattern) {
    case PATTERN_ALLGATHER:
        return (struct vectors){own / all, 1 - own / all};
    case PATTERN_REDUCESCATTER:
        return (struct vectors){1 - own / all, own / all};
    case PATTERN_ALLREDUCE:
        return (struct vectors){1, 1};
    default:
        return (struct vectors){has_root, !has_root};
    }
}

/* What `groups` groups send in all, and so receive (Patarasuk and Yuan, 2009). A broadcast's
 * packets can leave copies, so it has no such sum. */
static double least_total(enum pattern pattern, double groups)
{
    return pattern_is_broadcast(pattern) ? 0
                                         : (pattern == PATTERN_ALLREDUCE ? 2 : 1) * (groups - 1);
}

static struct flow flow_of(const struct plan *plan, double vectors)
{
    const struct schedule *schedule = plan->schedule;
    double packets = vectors * (double)schedule->bytes / schedule->payload;
    int chunks = largest_chunks(plan->traffic);
    return (struct flow){packets * hardware_beats(&plan->network->hardware, chunks), packets};
}

static double links_cycles(const struct plan *plan, struct vectors amount, int links)
{
    return links == 0 ? 0
                      : link_cycles(&plan->network->hardware, flow_of(plan, amount.sent),
                                    flow_of(plan, amount.received)) /
                            links;
}

static double fifo_cycles(const struct plan *plan, struct vectors amount)
{
    return demand_fifo_cycles(plan, flow_of(plan, amount.sent), flow_of(plan, amount.received));
}

/* The ranks of a node reach each other through its FIFOs too. */
torus_status bound_collective_cycles(const struct plan *plan, double *cycles)
{
    const struct placement *placement = &plan->schedule->placement;
    enum pattern pattern = plan->traffic->pattern;
    int *ranks_at;
    ALLOCATE(ranks_at, plan->nodes);
    for (uint32_t rank = 0; rank < placement->ranks; rank++)
        ranks_at[placement->nodes[rank]]++;
    int hosts = 0;
    int all_links = 0;
    *cycles = 0;
    for (int node = 0; node < plan->nodes; node++) {
        if (ranks_at[node] == 0)
            continue;
        bool has_root = node == placement->nodes[0];
        int links = __builtin_popcountll(first_hop_wired_ports(plan->network, node));
        struct vectors outside = least_vectors(pattern, ranks_at[node], placement->ranks, has_root);
        struct vectors first = least_vectors(pattern, 1, placement->ranks, has_root);
        struct vectors other = least_vectors(pattern, 1, placement->ranks, false);
        struct vectors of_ranks = {first.sent + (ranks_at[node] - 1) * other.sent,
                                   first.received + (ranks_at[node] - 1) * other.received};
        *cycles =
            fmax(*cycles, fmax(links_cycles(plan, outside, links), fifo_cycles(plan, of_ranks)));
        hosts++;
        all_links += links;
    }
    free(ranks_at);
    double between_nodes = least_total(pattern, hosts);
    double of_host = least_total(pattern, placement->ranks) / hosts;
    *cycles = fmax(*cycles,
                   links_cycles(plan, (struct vectors){between_nodes, between_nodes}, all_links));
    *cycles = fmax(*cycles, fifo_cycles(plan, (struct vectors){of_host, of_host}));
    return TORUS_OK;
}
