/* The RAMs of a design: a module for each shape, with a name of its own. */
#ifndef TORUS_SYNTH_RAMS_H
#define TORUS_SYNTH_RAMS_H

#include <jansson.h>
#include <stdio.h>

#include "torus/torus.h"

#define RAM_CLOCK "clk_i"

/* From the black boxes that check.ys lists, to an object whose keys are names such as
 * "torus_ram_128x64", and whose values have depth, width, ports and Yosys's name. Any other black
 * box is bad input. The caller releases `*rams` in any case. */
torus_status rams_gather(json_t *boxes, json_t **rams);

/* A Yosys script that gives the modules those names. */
void rams_write_script(json_t *rams, FILE *file);

#endif
