/* The results of a run, for people. */
#ifndef TORUS_CLI_REPORT_H
#define TORUS_CLI_REPORT_H

#include <stdio.h>

#include "torus/torus.h"

/* `json` is the text of torus_sim_json, so the two forms cannot disagree. */
torus_status report_print(const char *json, FILE *out);

#endif
