/* Hands the messages of a trace, a schedule or a program to the outboxes, and takes them out again
 * packet by packet. */
#ifndef TORUS_HOSTS_POSTING_H
#define TORUS_HOSTS_POSTING_H

#include "model/traffic/outbox.h"

struct workload;

/* Sets the workload's outboxes, and its message queue or player. */
torus_status posting_start(struct workload *workload);

/* Posts the node's messages up to those of cycle `now`. */
void posting_advance(struct workload *workload, int node, int64_t now);

/* The next cycle in which that has something to do, or NEVER. */
int64_t posting_next_due(const struct workload *workload, int node);

/* Tells a packet that goes out in cycle `now` what it is part of. */
void posting_label(struct workload *workload, const struct segment *segment, int64_t now,
                   struct packet *packet);

#endif
