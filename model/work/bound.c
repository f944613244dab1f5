#include "bound.h"

#include <math.h>
#include <stdlib.h>

#include "fail.h"
#include "pattern.h"

struct node_demand {
    double sent, received, to_itself;
};

/* Amounts are in any one unit, since only their ratios count. */
struct demand {
    const struct settings *settings;
    struct node_demand *nodes;
    double total;
    /* Cut c of a dimension lies between the coordinates c and c + 1. Its traffic in a port's
     * direction is the sum of steps[port][0..c], so that a path of any length is added at once. */
    double steps[PORTS][MAX_AXIS_NODES + 1];
};

size_t bound_node_bytes(void)
{
    return sizeof(struct node_demand);
}

static void cross_cuts(struct demand *demand, struct place from, struct place to, double amount)
{
    const struct geometry *geometry = &demand->settings->geometry;
    unsigned hints = geometry_hints(geometry, from, to, demand->settings->hints);
    for (int port = 0; port < PORTS; port++) {
        if (!(hints >> port & 1))
            continue;
        int first = (port % 2 == 0 ? from : to).at[port / 2];
        int after_last = (port % 2 == 0 ? to : from).at[port / 2];
        demand->steps[port][first] += amount;
        demand->steps[port][after_last] -= amount;
        if (after_last < first)
            demand->steps[port][0] += amount;
    }
}

static void add_flow(struct demand *demand, int source, int destination, double amount)
{
    const struct geometry *geometry = &demand->settings->geometry;
    demand->total += amount;
    demand->nodes[source].sent += amount;
    demand->nodes[destination].received += amount;
    if (source == destination)
        demand->nodes[source].to_itself += amount;
    cross_cuts(demand, geometry_place(geometry, source), geometry_place(geometry, destination),
               amount);
}

/* Within one dimension, a path depends only on its two coordinates there and on the parity of the
 * source's other two (SPEC H2). One path so stands for all the pairs that are like it. */
static void cross_cuts_of_all_pairs(struct demand *demand, int dimension)
{
    const struct geometry *geometry = &demand->settings->geometry;
    int size = geometry->size[dimension];
    int plane = geometry_nodes(geometry) / size;
    for (int parity = 0; parity < 2; parity++) {
        int sources = (plane + 1 - parity) / 2;
        struct place from = {0};
        from.at[(dimension + 1) % DIMENSIONS] = parity;
        struct place to = from;
        for (from.at[dimension] = 0; from.at[dimension] < size; from.at[dimension]++)
            for (to.at[dimension] = 0; to.at[dimension] < size; to.at[dimension]++)
                cross_cuts(demand, from, to, (double)sources * plane);
    }
}

static void add_all_pairs(struct demand *demand, bool to_itself)
{
    int nodes = geometry_nodes(&demand->settings->geometry);
    double each = nodes - 1 + to_itself;
    demand->total = each * nodes;
    for (int node = 0; node < nodes; node++)
        demand->nodes[node] = (struct node_demand){each, each, to_itself};
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        cross_cuts_of_all_pairs(demand, dimension);
}

static void add_traffic(struct demand *demand, const struct trace *trace)
{
    const struct settings *settings = demand->settings;
    enum pattern pattern = settings->traffic.pattern;
    int nodes = geometry_nodes(&settings->geometry);
    if (pattern_is_fixed(pattern)) {
        for (int node = 0; node < nodes; node++)
            add_flow(demand, node, pattern_fixed_destination(settings, node), 1);
    } else if (pattern == PATTERN_TRACE) {
        for (int node = 0; node < nodes; node++)
            for (uint32_t at = trace->first[node]; at < trace->first[node + 1]; at++)
                add_flow(demand, node, trace->messages[at].destination,
                         (double)message_chunks(&trace->messages[at]));
    } else {
        add_all_pairs(demand, pattern == PATTERN_UNIFORM);
    }
}

static double busiest_cut(const struct demand *demand)
{
    const struct geometry *geometry = &demand->settings->geometry;
    double busiest = 0;
    for (int port = 0; port < PORTS; port++) {
        int size = geometry->size[port / 2];
        int links = geometry_nodes(geometry) / size;
        double crossing = 0;
        for (int cut = 0; cut < size; cut++) {
            crossing += demand->steps[port][cut];
            busiest = fmax(busiest, crossing / links);
        }
    }
    return busiest;
}

/* The least part of a node's traffic that the busiest of its FIFOs can get. */
static double fifo_share(const struct settings *settings, double ordinary_fifos)
{
    double priority = settings->priority_share / 100.0;
    return fmax(priority, (1 - priority) / ordinary_fifos);
}

/* Cycles of the busiest injection FIFO for each beat of a node's that is delivered. */
static double injection_cost(const struct settings *settings)
{
    double fifos = settings->hardware.inject_fifos;
    /* Deterministic packets for one destination share one FIFO. */
    if (pattern_is_fixed(settings->traffic.pattern) && settings->routing != ROUTING_ADAPTIVE)
        fifos = fmin(fifos, settings->routing == ROUTING_MIXED ? 2 : 1);
    /* A sender never pauses before a first beat, so the shortest packets go fastest. */
    int chunks =
        settings->traffic.pattern == PATTERN_TRACE ? 1 : __builtin_ctz(settings->chunk_sizes) + 1;
    double beats = hardware_beats(&settings->hardware, chunks);
    double pace = (1 + (beats - 1) * 100 / settings->sender_duty) / beats;
    return fifo_share(settings, fifos) * pace * 100 / (100 - settings->malformed_share);
}

static double busiest_node(const struct demand *demand)
{
    const struct settings *settings = demand->settings;
    double sending = injection_cost(settings);
    double receiving =
        fifo_share(settings, settings->hardware.receive_fifos) * 100 / settings->receiver_duty;
    double busiest = 0;
    for (int node = 0; node < geometry_nodes(&settings->geometry); node++) {
        const struct node_demand *own = &demand->nodes[node];
        busiest = fmax(busiest, fmax(own->sent * sending, own->received * receiving));
        int links = 0;
        for (int port = 0; port < PORTS; port++)
            links += geometry_neighbor(&settings->geometry, node, port) != NO_NODE;
        if (links > 0)
            busiest = fmax(busiest, (fmax(own->sent, own->received) - own->to_itself) / links);
    }
    return busiest;
}

torus_status bound_peak_rate(const struct settings *settings, const struct trace *trace,
                             double *peak)
{
    int nodes = geometry_nodes(&settings->geometry);
    struct demand demand = {.settings = settings,
                            .nodes = calloc((size_t)nodes, sizeof(struct node_demand))};
    if (!demand.nodes)
        return out_of_memory();
    add_traffic(&demand, trace);
    *peak = NAN;
    if (demand.total > 0 && settings->malformed_share < 100)
        *peak = demand.total / nodes / fmax(busiest_cut(&demand), busiest_node(&demand));
    free(demand.nodes);
    return TORUS_OK;
}
