/* The reference router: docs/spec/router.md as plain C, driven at its pins as the RTL's torus_node
 * is.
 *
 * It knows its place and its network from its registers alone (SPEC G1). Routers share nothing. */
#ifndef TORUS_REFERENCE_REFERENCE_H
#define TORUS_REFERENCE_REFERENCE_H

#include <stdio.h>

#include "model/common/pins.h"
#include "torus/torus.h"
#include "util/text.h"

struct reference_router;

/* The router is as after a reset. Refuses hardware that has no RTL with TORUS_BAD_INPUT. */
torus_status reference_new(const struct hardware *hardware, struct reference_router **router);
void reference_free(struct reference_router *router);

/* One rising clock edge: samples `inputs`, and sets every pin of `outputs` to its value after that
 * edge. Unused bytes are zero.
 *
 * Once the inputs break a rule without which the spec fixes no pin (SPEC N3, K17), every edge until
 * the next reset gives TORUS_VIOLATION and outputs of zero. */
torus_status reference_tick(struct reference_router *router, const struct input_pins *inputs,
                            struct output_pins *outputs);

/* After TORUS_VIOLATION: a line with the cause, and an indented one with the remedy. */
struct phrase reference_violation(const struct reference_router *router);

/* Of the packet or frame that is coming in at a link's input; 0 between them. */
int reference_beats_taken(const struct reference_router *router, int port);

/* For a mismatch in trace_grant_o after the latest tick: one line, with no newline, on what a
 * queue's head did in the choose and grant stages behind that pin, and by which rules. `vc` is
 * ignored for an injection FIFO. */
void reference_explain(const struct reference_router *router, int source, int vc, FILE *text);

/* The rules and the functions that fix an output port such as "link_refund_o", or NULL if there is
 * no such port. */
const char *reference_rule_of(const char *output_port_name);

#endif
