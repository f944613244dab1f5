#include "model/bounds/demand.h"

#include <math.h>

#include "model/traffic/address.h"
#include "model/traffic/pattern.h"

/* One acknowledgement can serve several packets, so there need be no more than one between two
 * packets. */
double link_cycles(const struct hardware *hardware, struct flow one, struct flow other)
{
    int overhead = hardware_trailer_beats(hardware) + hardware_gap_beats(hardware);
    return fmax(one.beats + one.packets * overhead, other.beats + other.packets * overhead) +
           fmin(one.packets, other.packets) * hardware_ack_beats(hardware);
}

double demand_cut_cycles(const struct plan *plan, const struct cuts *cuts)
{
    double busiest = 0;
    for (int port = 0; port < PORTS; port += 2) {
        int size = plan->network->geometry.size[port / 2];
        int links = plan->nodes / size;
        struct flow plus = {0};
        struct flow minus = {0};
        for (int cut = 0; cut < size; cut++) {
            flow_add(&plus, cuts->steps[port][cut], 1);
            flow_add(&minus, cuts->steps[port + 1][cut], 1);
            busiest = fmax(busiest, link_cycles(&plan->network->hardware, plus, minus) / links);
        }
    }
    return busiest;
}

/* The least part of a node's traffic that the busiest of its FIFOs can get. */
static double fifo_share(const struct traffic_settings *traffic, double ordinary_fifos,
                         bool keeps_shares)
{
    double priority = traffic->priority_share / 100.0;
    if (!keeps_shares && priority > 0 && priority < 1)
        return 1 / (ordinary_fifos + 1);
    return fmax(priority, (1 - priority) / ordinary_fifos);
}

/* The most ordinary FIFOs that the packets for one destination can share. */
static double flow_fifos(const struct plan *plan)
{
    const struct network_settings *network = plan->network;
    double fifos = __builtin_popcount(address_queue_fifos(plan, 0));
    if (network->routing == ROUTING_ADAPTIVE || network->hardware.vc_policy == POLICY_OODET)
        return fifos;
    return fmin(fifos, network->routing == ROUTING_MIXED ? 2 : 1);
}

/* Cycles of the injection FIFO with that share, for each beat of a node's that is delivered. */
static double injection_cost(const struct network_settings *network,
                             const struct traffic_settings *traffic, double share)
{
    /* A sender never pauses before a first beat, so the shortest packets go fastest. */
    int chunks = traffic->pattern >= PATTERN_TRACE ? 1 : __builtin_ctz(traffic->chunk_sizes) + 1;
    double beats = hardware_beats(&network->hardware, chunks);
    double pace = (1 + (beats - 1) * 100 / traffic->sender_duty) / beats;
    return share * pace * 100 / (100 - traffic->malformed_share);
}

static double fifo_cycles(const struct plan *plan, struct flow sent, struct flow received,
                          double inject_fifos, bool keeps_shares)
{
    const struct network_settings *network = plan->network;
    const struct traffic_settings *traffic = plan->traffic;
    double sending =
        injection_cost(network, traffic, fifo_share(traffic, inject_fifos, keeps_shares));
    double receiving = fifo_share(traffic, network->hardware.receive_fifos, keeps_shares) * 100 /
                       traffic->receiver_duty;
    return fmax(sent.beats * sending, received.beats * receiving);
}

double demand_fifo_cycles(const struct plan *plan, struct flow sent, struct flow received)
{
    return fifo_cycles(plan, sent, received, plan->network->hardware.inject_fifos, false);
}

double demand_node_cycles(const struct plan *plan, struct span span,
                          const struct node_demand *nodes, bool keeps_shares)
{
    const struct network_settings *network = plan->network;
    double busiest = 0;
    for (int node = span.first; span_has(span, node); node++) {
        struct node_demand own = nodes[node - span.first];
        bool one_flow = pattern_is_fixed(plan->traffic->pattern) && !own.to_all;
        double fifos = one_flow ? flow_fifos(plan) : network->hardware.inject_fifos;
        busiest = fmax(busiest, fifo_cycles(plan, own.sent, own.received, fifos, keeps_shares));
        int links = __builtin_popcountll(first_hop_wired_ports(network, node));
        flow_add(&own.sent, own.to_itself, -1);
        flow_add(&own.received, own.to_itself, -1);
        if (links > 0)
            busiest =
                fmax(busiest, link_cycles(&network->hardware, own.sent, own.received) / links);
    }
    return busiest;
}
