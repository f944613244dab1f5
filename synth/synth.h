/* `torus synth`: the area and clock period of torus_node, through Yosys and OpenSTA. */
#ifndef TORUS_SYNTH_SYNTH_H
#define TORUS_SYNTH_SYNTH_H

#include <stdio.h>

#include "settings.h"
#include "torus/torus.h"

/* Works in ./torus-synth, and leaves its scripts, logs and netlist there. It takes minutes and
 * prints nothing until it has the whole report. */
torus_status synth_run(const struct settings *settings, bool json, FILE *out);

#endif
