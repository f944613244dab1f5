/* How a host sends a packet on its way: the route in its header, its source queue and its FIFOs. */
#ifndef TORUS_TRAFFIC_ADDRESS_H
#define TORUS_TRAFFIC_ADDRESS_H

#include "model/common/packet.h"
#include "model/traffic/plan.h"

/* Sets the destination and the hints of a header, and gives its source queue. `destination` is in
 * the group of `node`. Where faults call for it, the packet becomes deterministic. */
int address_header(const struct plan *plan, int node, int destination, struct header *header);

/* Whether a packet may take any FIFO of its queue and either reception group. */
static inline bool address_is_unordered(const struct plan *plan, const struct header *header)
{
    return header->dynamic ||
           (plan->network->hardware.vc_policy == POLICY_OODET && header->vc != PRIORITY_VC);
}

/* The node that a header names: the destination, or a relay. */
int address_stop(const struct plan *plan, const struct header *header);

/* The hints with which a header leaves `node`: its own, or those that the router sets (SPEC H1). */
unsigned address_hints(const struct plan *plan, int node, const struct header *header);

/* Every `stride`-th ordinary injection FIFO from `first` on, FIFO f in bit f. */
uint16_t address_fifos(const struct plan *plan, int first, int stride);

/* All of a source queue's FIFOs. */
uint16_t address_queue_fifos(const struct plan *plan, int queue);

/* Packets for one node keep to one of those FIFOs and to one reception group, and so stay in order
 * (SPEC R5). */
int address_flow_fifo(const struct plan *plan, const struct header *header, int first, int stride);
bool address_flow_group(const struct plan *plan, int node, const struct header *header);

/* Both for a source queue: sets the header's group, and gives the FIFO. */
int address_flow(const struct plan *plan, int node, int queue, struct header *header);

#endif
