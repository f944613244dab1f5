/* What some traffic asks of a torus: of each cut across a dimension, and of each node. */
#ifndef TORUS_BOUNDS_DEMAND_H
#define TORUS_BOUNDS_DEMAND_H

#include "model/common/boundary.h"
#include "model/traffic/plan.h"

/* Amounts are in any one unit of time, since only their ratios count. */
struct flow {
    double beats, packets;
};

struct node_demand {
    struct flow sent, received, to_itself;
    bool to_all; /* it sends to every node alike */
};

/* Cut c of a dimension lies between the coordinates c and c + 1. Its traffic in a port's direction
 * is the sum of steps[port][0..c], so that a path of any length is added at once. */
struct cuts {
    struct flow steps[PORTS][MAX_AXIS_NODES + 1];
};

static inline void flow_add(struct flow *sum, struct flow flow, double times)
{
    sum->beats += flow.beats * times;
    sum->packets += flow.packets * times;
}

static inline void cuts_cross(struct cuts *cuts, struct place from, struct place to, unsigned hints,
                              struct flow flow)
{
    for (; hints; hints &= hints - 1) {
        int port = __builtin_ctz(hints);
        int first = (port % 2 == 0 ? from : to).at[port / 2];
        int after_last = (port % 2 == 0 ? to : from).at[port / 2];
        flow_add(&cuts->steps[port][first], flow, 1);
        flow_add(&cuts->steps[port][after_last], flow, -1);
        flow_add(&cuts->steps[port][0], flow, after_last < first);
    }
}

/* The cycles of a link's busier direction. */
double link_cycles(const struct hardware *hardware, struct flow one, struct flow other);

/* The cycles that a node's FIFOs need for the messages that it sends and receives. */
double demand_fifo_cycles(const struct plan *plan, struct flow sent, struct flow received);

/* The cycles that the busiest cut needs. */
double demand_cut_cycles(const struct plan *plan, const struct cuts *cuts);

/* The same for the nodes of `span`. A pattern's offers keep to priority_share; a few long messages
 * need not, nor what arrives in overload. */
double demand_node_cycles(const struct plan *plan, struct span span,
                          const struct node_demand *nodes, bool keeps_shares);

/* topology_bound.c. As bound_peak_rate, over the paths that the routing allows. */
torus_status topology_peak_rate(const struct plan *plan, double *peak);

/* What some traffic asks of a topology. NULL without memory. */
struct topology_demand *topology_demand_new(const struct plan *plan);
void topology_demand_free(struct topology_demand *demand);
void topology_demand_add(struct topology_demand *demand, int source, int destination,
                         double amount);

/* The cycles that its busiest part needs, if the amounts are beats. */
double topology_demand_cycles(const struct topology_demand *demand);

#endif
