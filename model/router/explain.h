/* What the two halves of model_explain share. */
#ifndef TORUS_ROUTER_EXPLAIN_H
#define TORUS_ROUTER_EXPLAIN_H

#include <stdio.h>

#include "model/router/route.h"

/* Says why routing gives a ready head no pick; false if it gives one. `present` is the router as it
 * is now, or NULL. */
bool explain_refusal(const struct rules *rules, const struct head *head,
                     const struct router *present, FILE *text);

/* The rules by which a packet takes `vc` of a port. */
const char *rules_for_vc(const struct rules *rules, unsigned vc);

#endif
