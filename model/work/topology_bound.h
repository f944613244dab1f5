/* The channel-load bound of a topology. */
#ifndef TORUS_WORK_TOPOLOGY_BOUND_H
#define TORUS_WORK_TOPOLOGY_BOUND_H

#include "plan.h"

/* As bound_peak_rate, over the paths that the routing allows. */
torus_status topology_peak_rate(const struct plan *plan, double *peak);

#endif
