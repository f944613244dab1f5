/* The results of a run, for people. */
#ifndef TORUS_CLI_REPORT_H
#define TORUS_CLI_REPORT_H

#include "torus/torus.h"
#include "util/json.h"

/* Reports are made from the text of torus_sim_json, so the two forms cannot disagree. */
json_t *results_of(const torus_sim *sim); /* NULL without memory */
void report_print(const json_t *results, FILE *out);

/* The last line for RTL of the user's: what its qualifying runs have shown. */
void report_qualification(const json_t *results, FILE *out);

#endif
