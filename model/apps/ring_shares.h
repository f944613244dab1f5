/* How the bucket algorithm shares a vector among the orders in which it can take the axes. */
#ifndef TORUS_APPS_RING_SHARES_H
#define TORUS_APPS_RING_SHARES_H

#include "model/common/hardware.h"

/* Each order has a slice for either direction. */
enum { AXIS_ORDERS = 6, MAX_SLICES = 2 * AXIS_ORDERS, ALL_SHARES = 1024 };

struct ring_axis {
    int size;
    bool is_broken; /* so a ring closes over the links of the other direction, and doubles their
                       load */
};

struct ring_share {
    int axes[DIMENSIONS]; /* in the order of a reduce-scatter; those of size 1 are left out */
    int axis_count;
    int share; /* of ALL_SHARES */
};

void ring_shares_choose(const struct ring_axis axes[DIMENSIONS],
                        struct ring_share shares[AXIS_ORDERS]);

#endif
