/* A network with no routers, to test a workload by itself: it takes what it is allowed to, and
 * delivers each packet after the same delay and two hops, so a deposit packet leaves one copy. */
#ifndef TORUS_TESTS_SUPPORT_IDEAL_NETWORK_H
#define TORUS_TESTS_SUPPORT_IDEAL_NETWORK_H

#include <math.h>

#include "model/hosts/workload.h"
#include "tests/support/fixtures.h"

enum { ALL_FIFOS = (1 << MAX_INJECT_PORTS) - 1, IDEAL_HOPS = 2 };

#define assert_near(value, expected, tolerance)                                                    \
    do {                                                                                           \
        if (!(fabs((double)(value) - (double)(expected)) <= (tolerance)))                          \
            fail_msg("%s is %g, not %g", #value, (double)(value), (double)(expected));             \
    } while (0)

struct taken {
    struct packet packet;
    int64_t cycle;
    int fifo, destination;
};

struct ideal {
    struct settings settings;
    struct workload *workload;
    unsigned open; /* these three may be changed between runs */
    int delay;
    int period; /* if not 0, a node injects one packet in every so many cycles */
    int64_t now;
    struct taken *taken;
    int count, arrived;
};

/* The settings are formatted as by printf, into "key=value key=value". */
struct ideal *ideal_new(const char *settings, ...) __attribute__((format(printf, 1, 2)));
void ideal_free(struct ideal *ideal);

/* Runs the cycles before `until`, or until the work is done. */
struct results ideal_run(struct ideal *ideal, int64_t until);

#endif
