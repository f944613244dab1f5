/* Pairs a schedule's messages with its recvs, by MPI's rules. The time that it takes does not grow
 * with the count of those that wait. */
#ifndef TORUS_APPS_MATCHING_H
#define TORUS_APPS_MATCHING_H

#include "model/apps/schedule.h"

struct matching {
    const struct schedule *schedule;
    struct channel *channels;
    struct posting *postings; /* by step */
    uint64_t posted;
};

/* `matching` starts as zeros. Release it also after a failure. */
torus_status matching_init(struct matching *matching, const struct schedule *schedule);
void matching_release(struct matching *matching);

/* Gives true if a message is there for it. If not, it waits for one. */
bool matching_post(struct matching *matching, uint32_t recv);

/* Sets `*recv` to the first that was posted and fits. If that is NO_KEY, the message waits for one.
 * Gives false without memory. */
bool matching_offer(struct matching *matching, uint32_t send, uint32_t rank, uint32_t *recv);

/* Adds each recv that waits, as a uint32_t. */
void matching_list_waiting(const struct matching *matching, struct bytes *recvs);

#endif
