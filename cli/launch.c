#include "cli/launch.h"

#include <stdlib.h>

#include "sim/parts/worker_pool.h"
#include "util/fail.h"
#include "util/tools.h"

/* A script may give each rank a seed of its own, and must not get one run for them all. */
torus_status launch_compare_arguments(const struct ranks *ranks, char **argv)
{
    uint64_t own = 0;
    for (char **argument = argv + 1; *argument; argument++)
        own = hash_bytes(*argument, strlen(*argument) + 1, own);
    uint64_t first = own;
    ranks->broadcast(&first, sizeof first);
    struct bytes *nothing = calloc((size_t)ranks->count + 1, sizeof *nothing);
    if (!nothing)
        ranks->run_out_of_memory();
    struct bytes *incoming = nothing + ranks->count;
    bool all_agree = ranks->exchange(nothing, incoming, own == first);
    bytes_release(incoming);
    free(nothing);
    if (all_agree)
        return TORUS_OK;
    return failure(TORUS_BAD_INPUT,
                   "the %d ranks were given different arguments\n"
                   "  They share one simulation. Start separate ones without mpirun.",
                   ranks->count);
}

void launch_dismiss(const struct ranks *ranks, torus_status status)
{
    ranks->broadcast(&(struct order){ORDER_EXIT, status}, sizeof(struct order));
    ranks->leave();
}

torus_status launch_follow(const struct ranks *ranks)
{
    struct order order;
    ranks->broadcast(&order, sizeof order);
    while (order.kind == ORDER_SIMULATE) {
        worker_pool_follow(ranks);
        ranks->broadcast(&order, sizeof order);
    }
    ranks->leave();
    return order.status;
}
