/* Chooses how each RAM is built, and adds the RAMs to the figures of the logic. */
#ifndef TORUS_SYNTH_TOTALS_H
#define TORUS_SYNTH_TOTALS_H

#include "synth/flow.h"
#include "synth/macros.h"

/* `report` has the keys of size.json. With no macros the RAMs are estimated; without a library the
 * new figures are null. `timings` gets an element for each of flow->rams. */
torus_status totals_add(const struct flow *flow, const struct macros *macros, json_t *report,
                        struct ram_timing *timings);

#endif
