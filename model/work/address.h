/* How a host sends a packet on its way: the route in its header, its source queue and its FIFOs. */
#ifndef TORUS_WORK_ADDRESS_H
#define TORUS_WORK_ADDRESS_H

#include "packet.h"
#include "plan.h"

/* Sets the destination and the hints of a header, and gives its source queue. `destination` is in
 * the group of `node`. Where faults call for it, the packet becomes deterministic. */
int address_header(const struct plan *plan, int node, int destination, struct header *header);

/* Whether a packet may take any FIFO of its queue and either reception group. */
static inline bool address_is_unordered(const struct plan *plan, const struct header *header)
{
    return header->dynamic ||
           (plan->settings->hardware.vc_policy == POLICY_OODET && header->vc != PRIORITY_VC);
}

/* All of a queue's injection FIFOs, FIFO f in bit f. */
uint16_t address_queue_fifos(const struct plan *plan, int queue);

/* Packets for one node keep to one FIFO and one group, and so stay in order (SPEC R5). Sets the
 * header's group, and gives the FIFO. */
int address_flow(const struct plan *plan, int node, int queue, struct header *header);

#endif
