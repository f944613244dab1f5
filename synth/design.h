/* The form of a design in Yosys's JSON. It is checked once, so that its readers can rely on it. */
#ifndef TORUS_SYNTH_DESIGN_H
#define TORUS_SYNTH_DESIGN_H

#include <jansson.h>

/* Yosys numbers a module's nets from FIRST_NET on, without gaps. */
enum { NET_ZERO, NET_ONE, FIRST_NET };

/* What is wrong with it, such as "a cell has no type"; or NULL. */
const char *design_fault(json_t *design);

/* With the two constants. */
json_int_t design_count_nets(json_t *module);

#endif
