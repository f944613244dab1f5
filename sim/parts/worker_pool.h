/* A worker for each part of a network: threads and, under MPI, the threads of all ranks. Rank 0
 * makes the calls of parts.h, and the other ranks follow. After each, the parts' remote events
 * change hands. */
#ifndef TORUS_SIM_PARTS_WORKER_POOL_H
#define TORUS_SIM_PARTS_WORKER_POOL_H

#include "sim/parts/part.h"
#include "sim/ranks/ranks.h"

struct worker_pool;

/* `ranks` is NULL without MPI, and has no more ranks than there are nodes. */
torus_status worker_pool_new(const struct setup *setup, const struct ranks *ranks,
                             struct worker_pool **pool);
void worker_pool_free(struct worker_pool *pool);

/* For a rank other than 0: serves rank 0's simulation, until that frees its pool. */
void worker_pool_follow(const struct ranks *ranks);

/* The only one under traffic = none, and in a run that is observed. */
struct part *worker_pool_first_part(const struct worker_pool *pool);

#endif
