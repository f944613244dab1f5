/* `torus synth`: the area and clock period of torus_node, through Yosys, and OpenSTA or nextpnr. */
#ifndef TORUS_SYNTH_SYNTH_H
#define TORUS_SYNTH_SYNTH_H

#include <stdio.h>

#include "model/common/settings.h"
#include "synth/work_folder.h"
#include "torus/torus.h"

/* Leaves its scripts, logs and netlist in WORK_FOLDER. Unless they are in the cache it takes a
 * minute or two, or several for a layout, and prints nothing until it has the whole report. */
torus_status synth_run(const struct settings *settings, bool json, FILE *out);

#endif
