/* `torus cosim --coverage`: what the runs reached of the RTL, and what they missed. */
#ifndef TORUS_CLI_COVERAGE_REPORT_H
#define TORUS_CLI_COVERAGE_REPORT_H

#include "cli/commands.h"

/* Makes the request's runs measure coverage, and report it after their results. */
torus_status coverage_request(struct request *request);

#endif
