/* Puts a question to every part of a network: side by side on threads and, under MPI, on all ranks.
 * Rank 0 asks, and the others follow. After each job the parts' notes change hands. */
#ifndef TORUS_COSIM_CREW_H
#define TORUS_COSIM_CREW_H

#include "part.h"
#include "ranks.h"

struct crew;

/* `ranks` is NULL without MPI, and has no more ranks than there are nodes. The first question must
 * be JOB_BUILD. */
torus_status crew_new(const struct setup *setup, const struct ranks *ranks, struct crew **crew);
void crew_free(struct crew *crew);

/* `*answers` are all parts', in their order, and valid until the next question. A failure is
 * that of the first part that had one. */
torus_status crew_ask(struct crew *crew, struct question question, const struct bytes **answers);

/* For a rank other than 0: serves the simulation that rank 0 has begun, until that frees its crew.
 */
void crew_follow(const struct ranks *ranks);

/* The only one under traffic = none, and in a run that is looked inside. */
struct part *crew_first_part(const struct crew *crew);

#endif
