/* From a netlist to the program that simulates it in lanes. */
#ifndef TORUS_SYNTH_LANES_TRANSLATE_H
#define TORUS_SYNTH_LANES_TRANSLATE_H

#include <jansson.h>

#include "model/common/hardware.h"
#include "tb/lanes/program.h"

/* `design` is Yosys's JSON of a flat torus_node, and of the modules that stand for its RAMs and its
 * library's cells. `rtl_folder` is for messages. Release the program in any case. */
torus_status translate(json_t *design, const struct hardware *hardware, const char *rtl_folder,
                       struct program *program);

#endif
