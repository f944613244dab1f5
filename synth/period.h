/* The clock period and the critical path, from OpenSTA. */
#ifndef TORUS_SYNTH_PERIOD_H
#define TORUS_SYNTH_PERIOD_H

#include "flow.h"

/* After size_measure. Sets period_ns and critical_path in `report`, or says in why_no_period what
 * stood in the way: the area is worth having without them. */
torus_status period_measure(const struct flow *flow, json_t *report);

#endif
