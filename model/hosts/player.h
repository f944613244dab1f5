/* Plays a schedule on a workload's hosts. A node's steps follow from the cycles in which its
 * packets left and arrived, and not from when it is asked, so all engines and parts agree. */
#ifndef TORUS_HOSTS_PLAYER_H
#define TORUS_HOSTS_PLAYER_H

#include "model/traffic/outbox.h"

struct player;
struct workload;

/* Sets the workload's player, and makes the first steps ready. */
torus_status player_start(struct workload *workload);
void player_free(struct player *player);

/* Plays what is due up to `now`. */
void player_advance(struct workload *workload, int node, int64_t now);
int64_t player_next_due(const struct workload *workload, int node);

/* What a send that has begun has posted. */
struct send player_send(const struct workload *workload, uint32_t send);

/* Gives the envelope for a packet that goes out in cycle `now`. */
struct envelope player_take(struct workload *workload, const struct segment *segment, int64_t now);

/* A whole message is at `node`, and counts from the next cycle. */
void player_arrive(struct workload *workload, int node, struct envelope envelope, int64_t cycle);

#endif
