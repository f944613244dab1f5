/* The steps from a mapped design to the report of `torus synth`, in their order. `report` is what
 * --json prints. */
#ifndef TORUS_SYNTH_REPORT_H
#define TORUS_SYNTH_REPORT_H

#include "synth/flow.h"
#include "synth/macros.h"

/* After flow_map. Writes size.json, with the report's keys about size, and signals.json, with the
 * RTL's name for each cell's output that has one. A cell that would be missing from the totals is
 * bad input. */
torus_status size_measure(const struct flow *flow);

/* `report` has the keys of size.json. With no macros the RAMs are estimated; without a library the
 * new figures are null. `timings` gets an element for each of flow->rams. */
torus_status totals_add(const struct flow *flow, const struct macros *macros, json_t *report,
                        struct ram_timing *timings);

/* Sets period_ns, logic_period_ns, ram_min_period_ns and critical_path, or says in why_no_period
 * what stood in the way: the area is worth having without them. The target ice40 also gets
 * wrapper and chip. */
torus_status period_measure(const struct flow *flow, const struct ram_timing *timings,
                            json_t *report);

void synth_write_text(const struct flow *flow, const json_t *report, FILE *out);

#endif
