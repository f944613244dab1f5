/* The packets that relays hold in memory, in a line for each injection FIFO.
 *
 * A relay must take all that comes, or the network could deadlock. So the flow control is end to
 * end: a source pauses while too many of its relayed packets have yet to arrive. */
#ifndef TORUS_TRAFFIC_RELAY_H
#define TORUS_TRAFFIC_RELAY_H

#include "model/common/boundary.h"
#include "model/common/packet.h"
#include "model/traffic/plan.h"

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

/* `source` has sent a packet that will pass a relay; such a packet has reached its destination. */
void relays_count_sent(struct relays *relays, int source);
void relays_count_arrival(struct relays *relays, int source, int64_t cycle);

/* Whether the source must not send a packet of its own in cycle `now`. */
bool relays_pause(const struct relays *relays, int source, int64_t now);

/* The first cycle from `now` on in which a pause can end. */
int64_t relays_next_credit(int64_t now);

#endif
