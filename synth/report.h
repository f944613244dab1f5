/* The report of `torus synth` for people. */
#ifndef TORUS_SYNTH_REPORT_H
#define TORUS_SYNTH_REPORT_H

#include "synth/flow.h"

/* `report` is what --json prints. */
void synth_write_text(const struct flow *flow, json_t *report, FILE *out);

#endif
