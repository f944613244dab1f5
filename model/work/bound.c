#include "bound.h"

#include <math.h>
#include <stdlib.h>

#include "address.h"
#include "fail.h"
#include "pattern.h"
#include "topology_bound.h"

/* Amounts are in any one unit of time, since only their ratios count. */
struct flow {
    double beats, packets;
};

struct node_demand {
    struct flow sent, received, to_itself;
    bool to_all; /* it sends to every node alike */
};

struct demand {
    const struct plan *plan;
    struct node_demand *nodes;
    /* Cut c of a dimension lies between the coordinates c and c + 1. Its traffic in a port's
     * direction is the sum of steps[port][0..c], so that a path of any length is added at once. */
    struct flow steps[PORTS][MAX_AXIS_NODES + 1];
};

size_t bound_node_bytes(void)
{
    return sizeof(struct node_demand);
}

static void add(struct flow *sum, struct flow flow, double times)
{
    sum->beats += flow.beats * times;
    sum->packets += flow.packets * times;
}

static void cross_cuts(struct demand *demand, struct place from, struct place to, struct flow flow,
                       double times)
{
    const struct plan *plan = demand->plan;
    unsigned hints = geometry_hints(&plan->settings->geometry, from, to, plan->hints);
    for (int port = 0; port < PORTS; port++) {
        if (!(hints >> port & 1))
            continue;
        int first = (port % 2 == 0 ? from : to).at[port / 2];
        int after_last = (port % 2 == 0 ? to : from).at[port / 2];
        add(&demand->steps[port][first], flow, times);
        add(&demand->steps[port][after_last], flow, -times);
        if (after_last < first)
            add(&demand->steps[port][0], flow, times);
    }
}

static void add_flow(struct demand *demand, int source, int destination, struct flow flow)
{
    const struct geometry *geometry = &demand->plan->settings->geometry;
    add(&demand->nodes[source].sent, flow, 1);
    add(&demand->nodes[destination].received, flow, 1);
    add(&demand->nodes[source].to_itself, flow, source == destination);
    cross_cuts(demand, geometry_place(geometry, source), geometry_place(geometry, destination),
               flow, 1);
}

/* Within one dimension, a path depends only on its two coordinates there and on the parity of the
 * source's other two (SPEC H2). One path so stands for all the pairs that are like it. */
static void cross_cuts_to_all(struct demand *demand, int dimension, struct flow each)
{
    const struct geometry *geometry = &demand->plan->settings->geometry;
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
        add(&own->received, each, sources - (own->to_all && !to_itself));
        add(&own->sent, each, own->to_all * (demand->plan->nodes - !to_itself));
        add(&own->to_itself, each, own->to_all && to_itself);
    }
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        cross_cuts_to_all(demand, dimension, each);
}

static void add_pattern(struct demand *demand)
{
    const struct plan *plan = demand->plan;
    const struct settings *settings = plan->settings;
    enum pattern pattern = settings->traffic.pattern;
    double beats = plan->mean_chunks * hardware_beats(&settings->hardware, 1);
    /* Loads matter only where there are two. */
    bool mixed = settings->background_load > 0;
    double to_one = mixed ? settings->load : 1;
    double to_each = pattern_is_fixed(pattern) ? settings->background_load / plan->nodes : 1;
    int sources = 0;
    for (int node = 0; node < plan->nodes; node++) {
        bool to_all = !pattern_is_fixed(pattern) || pattern_is_background(settings, node);
        int destination = to_all ? NO_NODE : pattern_fixed_destination(settings, node);
        demand->nodes[node].to_all = to_all;
        sources += to_all;
        if (destination != NO_NODE)
            add_flow(demand, node, destination, (struct flow){to_one * beats, to_one});
    }
    add_flows_to_all(demand, sources, (struct flow){to_each * beats, to_each},
                     pattern != PATTERN_ALLTOALL);
}

static void add_message(struct demand *demand, int source, int destination, struct length length)
{
    double chunk_beats = hardware_beats(&demand->plan->settings->hardware, 1);
    add_flow(
        demand, source, destination,
        (struct flow){(double)length_chunks(length) * chunk_beats, (double)length_packets(length)});
}

static void add_schedule(struct demand *demand)
{
    const struct schedule *schedule = demand->plan->schedule;
    for (uint32_t at = 0; at < schedule->step_count; at++)
        if (schedule->steps[at].kind == STEP_SEND)
            add_message(demand, schedule_node(schedule, schedule->steps[at].rank),
                        schedule_node(schedule, schedule->steps[at].peer),
                        schedule_length(schedule, at));
}

static void add_trace(struct demand *demand)
{
    const struct trace *trace = demand->plan->trace;
    for (int node = 0; node < demand->plan->nodes; node++) {
        for (uint32_t at = trace->first[node]; at < trace->first[node + 1]; at++) {
            const struct message *message = &trace->messages[at];
            add_message(demand, node, message->destination, message_length(message));
        }
    }
}

/* The busier direction's cycles. One acknowledgement can serve several packets, so there need be no
 * more than one between two packets. */
static double link_cycles(const struct hardware *hardware, struct flow one, struct flow other)
{
    int overhead = hardware_trailer_beats(hardware) + hardware_gap_beats(hardware);
    return fmax(one.beats + one.packets * overhead, other.beats + other.packets * overhead) +
           fmin(one.packets, other.packets) * hardware_ack_beats(hardware);
}

static double busiest_cut(const struct demand *demand)
{
    const struct settings *settings = demand->plan->settings;
    double busiest = 0;
    for (int port = 0; port < PORTS; port += 2) {
        int size = settings->geometry.size[port / 2];
        int links = demand->plan->nodes / size;
        struct flow plus = {0};
        struct flow minus = {0};
        for (int cut = 0; cut < size; cut++) {
            add(&plus, demand->steps[port][cut], 1);
            add(&minus, demand->steps[port + 1][cut], 1);
            busiest = fmax(busiest, link_cycles(&settings->hardware, plus, minus) / links);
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

/* The most ordinary FIFOs that the packets for one destination can share. */
static double flow_fifos(const struct plan *plan)
{
    const struct settings *settings = plan->settings;
    double fifos = __builtin_popcount(address_queue_fifos(plan, 0));
    if (settings->routing == ROUTING_ADAPTIVE || settings->hardware.vc_policy == POLICY_OODET)
        return fifos;
    return fmin(fifos, settings->routing == ROUTING_MIXED ? 2 : 1);
}

/* Cycles of the busiest injection FIFO for each beat of a node's that is delivered. */
static double injection_cost(const struct settings *settings, double fifos)
{
    /* A sender never pauses before a first beat, so the shortest packets go fastest. */
    int chunks =
        settings->traffic.pattern >= PATTERN_TRACE ? 1 : __builtin_ctz(settings->chunk_sizes) + 1;
    double beats = hardware_beats(&settings->hardware, chunks);
    double pace = (1 + (beats - 1) * 100 / settings->sender_duty) / beats;
    return fifo_share(settings, fifos) * pace * 100 / (100 - settings->malformed_share);
}

static double busiest_node(const struct demand *demand)
{
    const struct settings *settings = demand->plan->settings;
    double to_many = injection_cost(settings, settings->hardware.inject_fifos);
    double to_one = injection_cost(settings, flow_fifos(demand->plan));
    double receiving =
        fifo_share(settings, settings->hardware.receive_fifos) * 100 / settings->receiver_duty;
    double busiest = 0;
    for (int node = 0; node < demand->plan->nodes; node++) {
        struct node_demand own = demand->nodes[node];
        bool one_flow = pattern_is_fixed(settings->traffic.pattern) && !own.to_all;
        busiest = fmax(busiest, own.sent.beats * (one_flow ? to_one : to_many));
        busiest = fmax(busiest, own.received.beats * receiving);
        int links = 0;
        for (int port = 0; port < PORTS; port++)
            links += geometry_neighbor(&settings->geometry, node, port) != NO_NODE;
        add(&own.sent, own.to_itself, -1);
        add(&own.received, own.to_itself, -1);
        if (links > 0)
            busiest =
                fmax(busiest, link_cycles(&settings->hardware, own.sent, own.received) / links);
    }
    return busiest;
}

torus_status bound_peak_rate(const struct plan *plan, double *peak)
{
    const struct settings *settings = plan->settings;
    *peak = NAN;
    if (settings->topology.family)
        return topology_peak_rate(plan, peak);
    if (settings->malformed_share == 100 || settings->deposit_share > 0)
        return TORUS_OK;
    struct demand demand = {.plan = plan,
                            .nodes = calloc((size_t)plan->nodes, sizeof(struct node_demand))};
    if (!demand.nodes)
        return out_of_memory();
    if (settings->traffic.pattern == PATTERN_TRACE)
        add_trace(&demand);
    else if (plan->schedule)
        add_schedule(&demand);
    else
        add_pattern(&demand);
    double total = 0;
    for (int node = 0; node < plan->nodes; node++)
        total += demand.nodes[node].sent.beats;
    if (total > 0)
        *peak = total / plan->nodes / fmax(busiest_cut(&demand), busiest_node(&demand));
    free(demand.nodes);
    return TORUS_OK;
}
