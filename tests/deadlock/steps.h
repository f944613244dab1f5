/* Every packet that can be anywhere, and the hops that the rules allow it. The search meets the
 * model's code here alone. */
#ifndef TORUS_TESTS_DEADLOCK_STEPS_H
#define TORUS_TESTS_DEADLOCK_STEPS_H

#include "tests/deadlock/problem.h"
#include "tests/deadlock/table.h"

enum { INJECTION = PORTS, MAX_STEPS = 1 + DIMENSIONS * (MAX_VCS - 2) };

/* A packet in a queue. */
struct traveller {
    uint8_t node, source, vc; /* the source is an input port, or INJECTION */
    uint8_t charged;
    uint8_t destination, hints, hops_left;
    uint8_t chunks, service;
};

struct step {
    struct traveller after;
    uint8_t needed; /* tokens */
};

struct routes {
    const struct problem *problem;
    struct rules *rules; /* by node */
    struct table travellers;
};

struct routes routes_of(const struct problem *problem);
void routes_free(struct routes *routes);

/* Gives their count, which is 0 at the destination. The first is the last resort (SPEC R4). */
int steps_of(const struct routes *routes, struct traveller traveller, struct step steps[MAX_STEPS]);

static inline struct traveller traveller_at(const struct routes *routes, uint32_t number)
{
    return *(const struct traveller *)table_row(&routes->travellers, number);
}

/* Numbers the queues, with those of injection. */
static inline uint32_t buffer_of(struct traveller traveller)
{
    return (traveller.node * (INJECTION + 1U) + traveller.source) * MAX_VCS + traveller.vc;
}

static inline uint32_t buffer_count(const struct problem *problem)
{
    return (uint32_t)geometry_nodes(&problem->settings.network.geometry) * (INJECTION + 1) *
           MAX_VCS;
}

#endif
