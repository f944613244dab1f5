/* The paragraphs of a report on a router whose pins are not the reference router's. */
#ifndef TORUS_TB_MONITOR_MISMATCH_H
#define TORUS_TB_MONITOR_MISMATCH_H

#include "model/reference/reference.h"
#include "util/text.h"

struct mismatch {
    const struct hardware *hardware;
    const struct reference_router *reference;
    const struct input_pins *inputs; /* of the cycle before */
    const struct output_pins *model, *rtl;
    const struct output_pins *unknown; /* the RTL's bits that are X or Z, or NULL */
    struct label signal;
};

void mismatch_write(const struct mismatch *mismatch, FILE *text);

/* The rules that fix a signal such as "link_data_o[Y+]", and where the reference has them. */
void mismatch_write_rule(struct label signal, FILE *text);

#endif
