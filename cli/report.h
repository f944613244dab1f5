/* The results of a run, for people. */
#ifndef TORUS_CLI_REPORT_H
#define TORUS_CLI_REPORT_H

#include <stdbool.h>
#include <stdio.h>

/* `json` is the text of torus_sim_json, so the two forms cannot disagree. False without memory. */
bool report_print(const char *json, FILE *out);

/* The last line for RTL of the user's: what its qualifying runs have shown. */
struct json_t;
void report_qualification(const struct json_t *results, FILE *out);

#endif
