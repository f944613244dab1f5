/* One router of the golden model, driven from outside at its pins, as the RTL's torus_node is.
 *
 * It knows its place and its network from its registers alone (SPEC G1). Routers share nothing. */
#ifndef TORUS_ROUTER_LONE_H
#define TORUS_ROUTER_LONE_H

#include "pins.h"
#include "torus/torus.h"

#ifdef __cplusplus
extern "C" {
#endif

struct lone_router;

/* The router is as after a reset. Refuses reliable links and voqnet with TORUS_BAD_INPUT. */
torus_status lone_router_new(const struct hardware *hardware, struct lone_router **router);
void lone_router_free(struct lone_router *router);

/* One rising clock edge: samples `inputs`, and sets every pin of `outputs` to its value after that
 * edge. Unused bytes are zero.
 *
 * Once the inputs break a rule without which the spec fixes no pin (SPEC N3), every edge until the
 * next reset gives TORUS_VIOLATION and outputs of zero. */
torus_status lone_router_tick(struct lone_router *router, const struct input_pins *inputs,
                              struct output_pins *outputs);

#ifdef __cplusplus
}
#endif

#endif
