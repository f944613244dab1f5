/* The router has more pins than an FPGA, so it is laid out inside a wrapper that has three. */
#ifndef TORUS_SYNTH_WRAPPER_H
#define TORUS_SYNTH_WRAPPER_H

#include "synth/flow.h"

/* The router's name in the wrapper. The wrapper's own cells have a $ after the name of their pin.
 */
#define WRAPPED_ROUTER "router"

/* Writes wrapper.v in the cells of an iCE40, and sets `wrapper` in the report to their numbers.
 * `netlist` has no design_fault. */
torus_status wrapper_write(const struct flow *flow, json_t *netlist, json_t *report);

#endif
