/* `torus sweep`: many runs, in parallel, to a table and a picture. */
#ifndef TORUS_CLI_SWEEP_SWEEP_H
#define TORUS_CLI_SWEEP_SWEEP_H

#include <signal.h>
#include <stdio.h>

#include "torus/torus.h"

enum { MAX_AXES = 8 };

struct sweep_request {
    const char *const *varied; /* each "key=values"; MAX_AXES at most */
    int varied_count;
    bool area, json;
    const volatile sig_atomic_t *interrupted;

    /* Is told of each run, by one thread at a time, and of no runs at the end. */
    void (*progress)(void *user, int64_t runs, int64_t planned, int64_t failures);
    void *user;
};

/* Prints the points that are finished, also if it is interrupted or a run finds a failure. */
torus_status sweep_run(const torus_config *config, const struct sweep_request *request, FILE *out);

#endif
