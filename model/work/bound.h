/* The channel-load bound: no router can carry this traffic faster than its busiest cut or port. */
#ifndef TORUS_WORK_BOUND_H
#define TORUS_WORK_BOUND_H

#include "settings.h"
#include "trace.h"

/* The most beats that a node, on average, can have delivered in a cycle; NaN if nothing is to be
 * delivered. `trace` is read only if the traffic is a trace. */
torus_status bound_peak_rate(const struct settings *settings, const struct trace *trace,
                             double *peak);

/* What that takes for each node while it runs. */
size_t bound_node_bytes(void);

#endif
