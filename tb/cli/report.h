/* The results of a run, for people. */
#ifndef TORUS_CLI_REPORT_H
#define TORUS_CLI_REPORT_H

#include <stdbool.h>
#include <stdio.h>

/* `json` is the text of torus_sim_json, so the two forms cannot disagree. False without memory. */
bool report_print(const char *json, FILE *out);

#endif
