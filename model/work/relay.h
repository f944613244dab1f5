/* The packets that relays hold in memory, in a line for each injection FIFO. */
#ifndef TORUS_WORK_RELAY_H
#define TORUS_WORK_RELAY_H

#include "border.h"
#include "packet.h"
#include "plan.h"

struct relays;

/* NULL without memory. `plan` must outlive it. */
struct relays *relays_new(const struct plan *plan, struct span own);
void relays_free(struct relays *relays);

/* What it allocates for each node, beside the packets. */
size_t relays_node_bytes(void);

/* Takes in a packet whose last beat reached `node` in `cycle`, and addresses it for its next leg.
 * Gives false without memory. */
bool relays_hold(struct relays *relays, const struct packet *packet, int node, int hops,
                 int64_t cycle);

/* As workload_take. */
bool relays_take(struct relays *relays, int node, int64_t now, unsigned open, struct packet *packet,
                 int *fifo);

/* The first cycle in which the node has a packet for an open FIFO; perhaps past, or NEVER. */
int64_t relays_first_ready(const struct relays *relays, int node, unsigned open);

#endif
