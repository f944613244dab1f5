/* All orders take their first axis at the same time, then their second, and then their third. Each
 * of these phases lasts as long as its busiest axis, and the shares make the sum the least. */
#include "model/apps/ring_shares.h"

#include <math.h>

struct loads {
    double of[DIMENSIONS][DIMENSIONS]; /* by phase and axis */
};

/* A ring of k passes on all but one k-th of its data, and leaves that much for the next phase. */
static struct loads with_one_more(struct loads loads, const struct ring_axis *axes,
                                  const struct ring_share *order)
{
    double left = 1;
    for (int phase = 0; phase < order->axis_count; phase++) {
        struct ring_axis axis = axes[order->axes[phase]];
        left /= axis.size;
        loads.of[phase][order->axes[phase]] += left * (axis.size - 1) * (axis.is_broken ? 2 : 1);
    }
    return loads;
}

/* The 32-norm stands in for the maximum, which would not tell an idle axis from the second busiest.
 * Unlike pow, squares and roots give the same bits on every machine. */
static double duration(struct loads loads)
{
    enum { SQUARINGS = 5 };
    double total = 0;
    for (int phase = 0; phase < DIMENSIONS; phase++) {
        double *load = loads.of[phase];
        for (int times = 0; times < SQUARINGS; times++)
            for (int axis = 0; axis < DIMENSIONS; axis++)
                load[axis] *= load[axis];
        double norm = load[0] + load[1] + load[2];
        for (int times = 0; times < SQUARINGS; times++)
            norm = sqrt(norm);
        total += norm;
    }
    return total;
}

/* Greedily: each share goes to the order that it delays least. */
void ring_shares_choose(const struct ring_axis axes[DIMENSIONS],
                        struct ring_share shares[AXIS_ORDERS])
{
    static const int orders[AXIS_ORDERS][DIMENSIONS] = {{0, 1, 2}, {1, 2, 0}, {2, 0, 1},
                                                        {0, 2, 1}, {1, 0, 2}, {2, 1, 0}};
    for (int order = 0; order < AXIS_ORDERS; order++) {
        shares[order] = (struct ring_share){0};
        for (int at = 0; at < DIMENSIONS; at++)
            if (axes[orders[order][at]].size > 1)
                shares[order].axes[shares[order].axis_count++] = orders[order][at];
    }
    struct loads loads = {0};
    for (int share = 0; share < ALL_SHARES; share++) {
        struct ring_share *best = shares;
        double least = INFINITY;
        for (struct ring_share *order = shares; order < shares + AXIS_ORDERS; order++) {
            double time = duration(with_one_more(loads, axes, order));
            if (time < least) {
                least = time;
                best = order;
            }
        }
        best->share++;
        loads = with_one_more(loads, axes, best);
    }
}
