/* Plays a schedule on a workload's hosts. A node's steps follow from the cycles in which its
 * packets left and arrived, and not from when it is asked, so all engines and parts agree. */
#ifndef TORUS_WORK_PLAYER_H
#define TORUS_WORK_PLAYER_H

#include "source.h"

struct player;
struct workload;

/* Sets the workload's player, and makes the first steps ready. */
torus_status player_start(struct workload *workload);
void player_free(struct player *player);

/* Plays what is due up to `now`. Queue f of a node serves injection FIFO f alone. */
void player_advance(struct workload *workload, int node, int64_t now);
int64_t player_next_due(const struct workload *workload, int node);

/* Gives the envelope for a queue's head, and moves the head on. */
struct envelope player_take(struct workload *workload, int node, struct offer *head, int64_t now);

/* A whole message is at `node`, and counts from the next cycle. */
void player_arrive(struct workload *workload, int node, struct envelope envelope, int64_t cycle);

#endif
