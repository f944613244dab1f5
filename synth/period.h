/* The clock period and the critical path, from OpenSTA. */
#ifndef TORUS_SYNTH_PERIOD_H
#define TORUS_SYNTH_PERIOD_H

#include "synth/flow.h"
#include "synth/ram_timing.h"

/* After size_measure, with a timing for each of flow->rams. Sets period_ns, logic_period_ns,
 * ram_min_period_ns and critical_path in `report`, or says in why_no_period what stood in the way:
 * the area is worth having without them. */
torus_status period_measure(const struct flow *flow, const struct ram_timing *timings,
                            json_t *report);

#endif
