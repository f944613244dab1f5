/* Lays out the RAMs' words in a router's memory, and their addresses and data in rows. */
#ifndef TORUS_SYNTH_LANES_RAM_LAYOUT_H
#define TORUS_SYNTH_LANES_RAM_LAYOUT_H

#include "synth/lanes/logic.h"
#include "tb/lanes/program.h"

/* Whether each memory of this module works as torus_ram's does. Only those can be laid out. */
bool has_only_plain_memories(const json_t *module);

/* Where the program needs a slot that a pass computes, this leaves the literal. Gives the bytes of
 * a router's RAMs. */
uint32_t lay_out_rams(const struct logic *logic, struct program *program);

#endif
