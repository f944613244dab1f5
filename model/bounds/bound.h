/* The channel-load bound: no router can carry this traffic faster than its busiest cut or port. */
#ifndef TORUS_BOUNDS_BOUND_H
#define TORUS_BOUNDS_BOUND_H

#include "model/traffic/plan.h"

/* The most beats that a node, on average, can have delivered in a cycle on the network without its
 * faults. NaN if nothing is to be delivered, or if deposit_share moves destinations. */
torus_status bound_peak_rate(const struct plan *plan, double *peak);

/* collective_bound.c. The fewest cycles in which any algorithm could do the plan's collective, on
 * the network without its faults. */
torus_status bound_collective_cycles(const struct plan *plan, double *cycles);

/* What the first takes for each node while it runs; a load meter takes as much. */
size_t bound_node_bytes(void);

#endif
