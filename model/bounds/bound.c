#include "model/bounds/bound.h"

#include <math.h>
#include <stdlib.h>

#include "model/bounds/demand.h"
#include "model/traffic/address.h"
#include "model/traffic/pattern.h"
#include "util/fail.h"

struct demand {
    const struct plan *plan;
    struct node_demand *nodes;
    struct cuts cuts;
};

size_t bound_node_bytes(void)
{
    return sizeof(struct node_demand);
}

static void cross_cuts(struct demand *demand, struct place from, struct place to, struct flow flow,
                       double times)
{
    const struct plan *plan = demand->plan;
    unsigned hints = geometry_hints(&plan->network->geometry, from, to, plan->hints);
    cuts_cross(&demand->cuts, from, to, hints,
               (struct flow){flow.beats * times, flow.packets * times});
}

static void add_flow(struct demand *demand, int source, int destination, enum hint_mode way,
                     struct flow flow)
{
    const struct geometry *geometry = &demand->plan->network->geometry;
    flow_add(&demand->nodes[source].sent, flow, 1);
    flow_add(&demand->nodes[destination].received, flow, 1);
    flow_add(&demand->nodes[source].to_itself, flow, source == destination);
    struct place from = geometry_place(geometry, source);
    struct place to = geometry_place(geometry, destination);
    unsigned link = address_chosen_link(demand->plan, source, destination, way);
    if (link)
        cuts_cross(&demand->cuts, from, to, link, flow);
    else
        cross_cuts(demand, from, to, flow, 1);
}

/* Within one dimension, a path depends only on its two coordinates there and on the parity of the
 * source's other two (SPEC H2). One path so stands for all the pairs that are like it. */
static void cross_cuts_to_all(struct demand *demand, int dimension, struct flow each)
{
    const struct geometry *geometry = &demand->plan->network->geometry;
    int size = geometry->size[dimension];
    int plane = demand->plan->nodes / size;
    double sources[2][MAX_AXIS_NODES] = {0};
    for (int node = 0; node < demand->plan->nodes; node++) {
        struct place own = geometry_place(geometry, node);
        int parity = (own.at[0] + own.at[1] + own.at[2] - own.at[dimension]) % 2;
        sources[parity][own.at[dimension]] += demand->nodes[node].to_all;
    }
    for (int parity = 0; parity < 2; parity++) {
        struct place from = {0};
        from.at[(dimension + 1) % DIMENSIONS] = parity;
        struct place to = from;
        for (from.at[dimension] = 0; from.at[dimension] < size; from.at[dimension]++)
            for (to.at[dimension] = 0; to.at[dimension] < size; to.at[dimension]++)
                cross_cuts(demand, from, to, each, sources[parity][from.at[dimension]] * plane);
    }
}

/* `each` goes from each of `sources` nodes that are marked to_all, to every node. */
static void add_flows_to_all(struct demand *demand, int sources, struct flow each, bool to_itself)
{
    for (int node = 0; node < demand->plan->nodes; node++) {
        struct node_demand *own = &demand->nodes[node];
        flow_add(&own->received, each, sources - (own->to_all && !to_itself));
        flow_add(&own->sent, each, own->to_all * (demand->plan->nodes - !to_itself));
        flow_add(&own->to_itself, each, own->to_all && to_itself);
    }
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        cross_cuts_to_all(demand, dimension, each);
}

static void add_pattern(struct demand *demand)
{
    const struct plan *plan = demand->plan;
    const struct network_settings *network = plan->network;
    const struct traffic_settings *traffic = plan->traffic;
    enum pattern pattern = traffic->pattern;
    double beats = plan_mean_beats(plan);
    /* Loads matter only where there are two. */
    bool mixed = traffic->background_load > 0;
    double to_one = mixed ? traffic->load : 1;
    double to_each = pattern_is_fixed(pattern) ? traffic->background_load / plan->nodes : 1;
    int sources = 0;
    for (int node = 0; node < plan->nodes; node++) {
        bool to_all = !pattern_is_fixed(pattern) || pattern_is_background(network, traffic, node);
        int destination = to_all ? NO_NODE : pattern_fixed_destination(network, traffic, node);
        demand->nodes[node].to_all = to_all;
        sources += to_all;
        if (destination != NO_NODE)
            add_flow(demand, node, destination, HINTS_AUTO, (struct flow){to_one * beats, to_one});
    }
    add_flows_to_all(demand, sources, (struct flow){to_each * beats, to_each},
                     pattern != PATTERN_ALLTOALL);
}

static void add_message(void *user, struct volume volume)
{
    struct demand *demand = user;
    double chunk_beats = hardware_beats(&demand->plan->network->hardware, 1);
    add_flow(demand, volume.source, volume.destination, volume.way,
             (struct flow){volume.chunks * chunk_beats, volume.packets});
}

/* A table's flows are few and uneven, so single links matter and not only whole cuts. This counts
 * the flows that have just one path. */
static torus_status find_busiest_link(const struct plan *plan, double *cycles)
{
    const struct network_settings *network = plan->network;
    const struct geometry *geometry = &network->geometry;
    bool is_in_order =
        network->routing == ROUTING_DETERMINISTIC || network->hardware.dynamic_vcs == 0;
    double *loads;
    ALLOCATE(loads, plan->nodes * PORTS);
    for (const struct steady_flow *flow = plan->flows.flows;
         flow < plan->flows.flows + plan->flows.count; flow++) {
        struct place to = geometry_place(geometry, flow->destination);
        unsigned hints =
            geometry_hints(geometry, geometry_place(geometry, flow->source), to, plan->hints);
        for (int node = flow->source; hints && (is_in_order || __builtin_popcount(hints) == 1);) {
            int port = geometry_escape_port(geometry, hints);
            double load = loads[node * PORTS + port] += flow->load;
            *cycles = fmax(*cycles, link_cycles(&network->hardware,
                                                (struct flow){load, load / plan_mean_beats(plan)},
                                                (struct flow){0}));
            node = geometry_neighbor(geometry, node, port);
            if (geometry_place(geometry, node).at[port / 2] == to.at[port / 2])
                hints &= ~(1U << port);
        }
    }
    free(loads);
    return TORUS_OK;
}

torus_status bound_peak_rate(const struct plan *plan, double *peak)
{
    const struct traffic_settings *traffic = plan->traffic;
    *peak = NAN;
    if (plan->network->topology.family)
        return topology_peak_rate(plan, peak);
    if (traffic->malformed_share == 100 || traffic->deposit_share > 0)
        return TORUS_OK;
    double busiest_link = 0;
    if (plan->flows.count > 0)
        TRY(find_busiest_link(plan, &busiest_link));
    struct demand demand = {.plan = plan};
    ALLOCATE(demand.nodes, plan->nodes);
    if (!plan_visit_messages(plan, add_message, &demand))
        add_pattern(&demand);
    double total = 0;
    for (int node = 0; node < plan->nodes; node++)
        total += demand.nodes[node].sent.beats;
    bool is_pattern = plan->queues > 0;
    double busiest =
        fmax(fmax(busiest_link, demand_cut_cycles(plan, &demand.cuts)),
             demand_node_cycles(plan, (struct span){0, plan->nodes}, demand.nodes, is_pattern));
    /* Messages are all between live nodes, while a pattern loses those of the dead ones. */
    if (total > 0)
        *peak = total / (is_pattern ? plan->nodes : plan->live_nodes) / busiest;
    free(demand.nodes);
    return TORUS_OK;
}
