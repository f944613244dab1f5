/* What the two halves of model_explain share. */
#ifndef TORUS_ROUTER_EXPLAIN_H
#define TORUS_ROUTER_EXPLAIN_H

#include <stdio.h>

#include "model/router/route.h"

struct label source_label(unsigned source);
struct label target_label(unsigned target);

/* Why SPEC R1 to R4 gave a ready head no target. */
void explain_no_pick(const struct rules *rules, const struct head *head, FILE *text);

/* If the head lacked tokens, and the count has since changed: a clause that says so.
 */
void explain_late_tokens(const struct rules *rules, const struct head *head,
                         const struct router *present, FILE *text);

/* The rules by which a packet takes `vc` of a port. */
const char *rules_for_vc(const struct rules *rules, unsigned vc);

#endif
