/* A netlist of standard cells as structural Verilog. Yosys 0.23's own writer builds its table of
 * keywords anew for every name, which is a fifth of a whole run. */
#ifndef TORUS_SYNTH_VERILOG_H
#define TORUS_SYNTH_VERILOG_H

#include <jansson.h>
#include <stdio.h>

/* `netlist` is Yosys's JSON of a flat torus_node, whose cells have no parameters. */
void verilog_write(json_t *netlist, FILE *file);

#endif
