/* The program as one of several MPI ranks. Rank 0 does all that one process would, and the others
 * only hold parts of its simulation. So there is one report, and one set of files. */
#ifndef TORUS_CLI_LAUNCH_H
#define TORUS_CLI_LAUNCH_H

#include "sim/ranks/ranks.h"

/* Every rank calls this first. */
torus_status launch_compare_arguments(const struct ranks *ranks, char **argv);

/* For rank 0, at its end, and for the others, whose status it gives. Both leave MPI. */
void launch_dismiss(const struct ranks *ranks, torus_status status);
torus_status launch_follow(const struct ranks *ranks);

#endif
