/* The output pins by name, for saying where two routers differ. */
#ifndef TORUS_TB_RECORD_SIGNALS_H
#define TORUS_TB_RECORD_SIGNALS_H

#include <stdio.h>

#include "model/common/geometry.h"
#include "model/common/ports.h"

/* One element of an output port of torus_node. */
struct signal {
    enum output_number port;
    int element; /* as in the SPEC's table of pins */
};

/* The first signal that differs, in the order of TORUS_OUTPUT_PORT_TABLE; false if none does.
 * `unknown_in_b` has the bits that are X or Z, or is NULL. */
bool signals_first_difference(const struct hardware *hardware, const struct output_pins *a,
                              const struct output_pins *b, const struct output_pins *unknown_in_b,
                              struct signal *signal);

/* "link_data_o[Y+]", "trace_tokens_o[X- VC 2]", "trace_grant_o[FIFO 3]", "error_o" */
struct label signal_label(const struct hardware *hardware, struct signal signal);

/* An indented table of each signal that differs, with both values in words (a grant as
 * "VC 2 -> Y+", data as bytes in packet order with the differing ones marked). */
void signals_write_differences(const struct hardware *hardware, const char *name_a,
                               const struct output_pins *a, const char *name_b,
                               const struct output_pins *b, const struct output_pins *unknown_in_b,
                               FILE *text);

/* A paragraph on each queue that only one side's trace_grant_o names: the queue's name, then the
 * lines that `explain` writes. */
typedef void queue_explainer(const void *model, int source, int vc, FILE *text);
void signals_explain_grants(const struct output_pins *model_pins,
                            const struct output_pins *rtl_pins, queue_explainer *explain,
                            const void *model, FILE *text);

#endif
