/* Places and routes the netlist of the target ice40, with nextpnr. */
#ifndef TORUS_SYNTH_LAYOUT_H
#define TORUS_SYNTH_LAYOUT_H

#include "synth/flow.h"

#define LAYOUT_CHIP "iCE40 HX8K"

/* nextpnr's command line. The seed is fixed, so the layout is repeatable. */
#define LAYOUT_COMMAND                                                                             \
    "nextpnr-ice40", "--hx8k", "--package", "ct256", "--seed", "1", "--timing-allow-fail",         \
        "--json", "wrapped.json", "--report", "layout.json"

/* Sets wrapper, chip, period_ns and critical_path in the report, as far as it gets. It fails if
 * there is no period, as when the router does not fit. */
torus_status layout_measure(const struct flow *flow, json_t *report);

/* Sets critical_path from the `steps` of a path in nextpnr's report. */
torus_status layout_add_path(const struct flow *flow, const json_t *steps, json_t *report);

#endif
