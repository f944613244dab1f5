/* The channel-load bound of a topology. */
#ifndef TORUS_BOUNDS_TOPOLOGY_BOUND_H
#define TORUS_BOUNDS_TOPOLOGY_BOUND_H

#include "model/traffic/plan.h"

/* As bound_peak_rate, over the paths that the routing allows. */
torus_status topology_peak_rate(const struct plan *plan, double *peak);

/* What some traffic asks of a topology. NULL without memory. */
struct topology_demand *topology_demand_new(const struct plan *plan);
void topology_demand_free(struct topology_demand *demand);
void topology_demand_add(struct topology_demand *demand, int source, int destination,
                         double amount);

/* The cycles that its busiest part needs, if the amounts are beats. */
double topology_demand_cycles(const struct topology_demand *demand);

#endif
