/* All-to-all on randomly faulty networks, against a graph search that shares no code with the
 * product. */
#ifndef TORUS_TESTS_CLI_FAULT_SETS_H
#define TORUS_TESTS_CLI_FAULT_SETS_H

#include "tests/support/runs.h"

struct fault_sets {
    int size[DIMENSIONS]; /* of a torus of at most 512 nodes */
    int most_links, most_nodes;
    const char *flags;
};

struct fault_totals {
    double delivered, relayed, unreachable;
};

/* Runs the sets with the seeds 1 to `count`. Each must end, deliver a packet for every connected
 * pair, and list the nodes of all other pairs. */
struct fault_totals expect_pairs_delivered_or_listed(struct fault_sets sets, unsigned count);

#endif
