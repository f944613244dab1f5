/* The steps from a mapped design to the report of `torus synth`, in their order. `report` is what
 * --json prints. */
#ifndef TORUS_SYNTH_REPORT_H
#define TORUS_SYNTH_REPORT_H

#include "synth/flow.h"
#include "synth/macros.h"

/* After flow_prepare. Writes the rest of what the target's script reads; from the cache, also all
 * that it writes. */
torus_status size_restore(struct flow *flow, bool *cached);

/* Maps and measures the design unless it was cached, and adds the keys of size.json. */
torus_status size_add(struct flow *flow, bool cached, json_t *report);

/* After flow_map. Writes size.json, with the report's keys about size, and signals.json, with the
 * RTL's name for each cell's output that has one. A cell that would be missing from the totals is
 * bad input. */
torus_status size_measure(const struct flow *flow);

/* `report` has the keys of size.json. With no macros the RAMs are estimated; without a library the
 * new figures are null. `timings`, unless NULL, gets an element for each of flow->rams. */
torus_status totals_add(const struct flow *flow, const struct macros *macros, json_t *report,
                        struct ram_timing *timings);

/* Sets period_ns, logic_period_ns, ram_min_period_ns and critical_path, or says in why_no_period
 * what stood in the way: the area is worth having without them. The target ice40 also gets
 * wrapper and chip. */
torus_status period_measure(const struct flow *flow, const struct ram_timing *timings,
                            json_t *report);

/* Sets `interface` to the keys of size_add and totals_add for the network interface. Once the
 * router has those of size_add, the second adds logic_share, if there is an interface. */
torus_status interface_measure(const struct flow *router, const struct macros *macros,
                               json_t *report);
void interface_add_share(const struct synth_settings *settings, json_t *report);

void synth_write_text(const struct flow *flow, const json_t *report, FILE *out);

#endif
