/* The processes that mpirun has started, as far as a simulation needs them. MPI itself is in a
 * module that is loaded only then, so neither the program nor the library depends on it. */
#ifndef TORUS_SIM_RANKS_RANKS_H
#define TORUS_SIM_RANKS_RANKS_H

#include "torus/torus.h"
#include "util/bytes.h"

/* All ranks make the same calls in the same order. One that cannot go on ends them all. */
struct ranks {
    int rank, count;

    /* From rank 0 to the others. */
    void (*broadcast)(void *bytes, size_t size);

    /* Empties `outgoing[r]` into the `incoming` of each rank r, where they follow each other by the
     * sender's rank. Gives the least `value` of any rank. */
    int64_t (*exchange)(struct bytes *outgoing, struct bytes *incoming, int64_t value);

    void (*run_out_of_memory)(void);
    void (*leave)(void);
};

/* What rank 0 broadcasts between simulations. */
struct order {
    enum { ORDER_SIMULATE, ORDER_EXIT } kind;
    torus_status status;
};

/* The module's one function. */
#define RANKS_SYMBOL "torus_join_ranks"
typedef const struct ranks *ranks_join_fn(void);

/* `*ranks` is NULL unless a launcher has started this process as one of several. */
torus_status ranks_join(const struct ranks **ranks);

#endif
