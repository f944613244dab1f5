/* Counts a mapped design, by kind of cell and by module. */
#ifndef TORUS_SYNTH_SIZE_H
#define TORUS_SYNTH_SIZE_H

#include "synth/flow.h"

/* After flow_map. Writes size.json, with the report's keys about size, and signals.json, with the
 * RTL's name for each cell's output that has one. A cell that would be missing from the totals is
 * bad input. */
torus_status size_measure(const struct flow *flow);

#endif
