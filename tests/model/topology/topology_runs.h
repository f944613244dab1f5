/* Simulations through the library, from words such as "topology=ring:8 load=2". */
#ifndef TORUS_TESTS_MODEL_TOPOLOGY_TOPOLOGY_RUNS_H
#define TORUS_TESTS_MODEL_TOPOLOGY_TOPOLOGY_RUNS_H

#include <math.h>

#include "tests/support/fixtures.h"

#define assert_near(value, expected, tolerance)                                                    \
    do {                                                                                           \
        double found = (value);                                                                    \
        if (!(fabs(found - (expected)) <= (tolerance)))                                            \
            fail_msg("%s is %g, not %g, after: %s", #value, found, (double)(expected),             \
                     last_words());                                                                \
    } while (0)

/* Each frees the simulation before it. The second runs it to its end. */
torus_sim *start(const char *format, ...) __attribute__((format(printf, 1, 2)));
torus_sim *run(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Of the last simulation. The text is valid until the next call. */
double figure(const char *name);
const char *results(void);
const char *last_words(void);

#endif
