/* Co-simulations by the real program. */
#ifndef TORUS_TESTS_SUPPORT_RUNS_H
#define TORUS_TESTS_SUPPORT_RUNS_H

#include "tests/support/program.h"

/* program_run, with arguments formatted as by printf. */
struct outcome torus(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Co-simulates to the end, and sees that packets did flow and that all are accounted for.
 * Gives the results, valid until the next run. */
const char *expect_lockstep(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* `count` short co-simulations of one router, in networks and under work drawn from `seed`. The
 * flags in `router` win over those drawn. */
void expect_random_lockstep(const char *router, unsigned seed, int count);

/* Makes the run with --waveform FILE. `torus diff`, given `hardware`, must find these scopes in the
 * file, and pass them for the whole run. */
void expect_whole_waveform(const char *run, const char *file, const char *hardware,
                           const char *scopes);

/* Replaces the one occurrence of `old` in a file. White space and line breaks need not match. */
void edit_file(const char *path, const char *old, const char *replacement);

#endif
