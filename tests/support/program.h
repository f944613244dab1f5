/* Runs the real `torus` program, with no shell, and keeps its two output streams apart. */
#ifndef TORUS_TESTS_SUPPORT_PROGRAM_H
#define TORUS_TESTS_SUPPORT_PROGRAM_H

#include "tests/support/fixtures.h"

/* The texts are valid until the next run. */
struct outcome {
    int status; /* the exit status, or minus the signal that ended it */
    const char *out, *err;
    long peak_kilobytes;
};

/* `arguments` are split into words as a shell would. Standard output goes to `out_path`, or with
 * NULL into the outcome. */
pid_t program_start(const char *arguments, const char *out_path);
struct outcome program_wait(pid_t process);

/* Fails the test, showing all that was printed, unless it ends with `status`. */
struct outcome program_run(const char *arguments, int status);

/* The same under mpirun, unless `ranks` is 0. "$TORUS" names the program among the arguments. */
struct outcome program_run_on_ranks(int ranks, const char *arguments, int status);

#endif
