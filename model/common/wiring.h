/* The links that are there: those of the shape, less the dead ones and those of dead nodes. */
#ifndef TORUS_COMMON_WIRING_H
#define TORUS_COMMON_WIRING_H

#include "model/common/network_settings.h"

static inline struct place fault_place(struct fault fault)
{
    return (struct place){{fault.at[0], fault.at[1], fault.at[2]}};
}

int fault_node(const struct geometry *geometry, struct fault fault);

bool wiring_node_is_dead(const struct network_settings *settings, int node);

/* NO_NODE if the port's inputs are zero (SPEC L1). Walks the faults, so keep what it gives. */
int wiring_neighbor(const struct network_settings *settings, int node, int port);

/* A link across a gap is twice as long. */
int wiring_delay(const struct network_settings *settings, int node, int port);

static inline int wiring_longest_delay(const struct network_settings *settings)
{
    return settings->link_delay << settings->has_gaps;
}

#endif
