/* How a host sends a packet on its way: the route in its header, its source queue and its FIFOs. */
#ifndef TORUS_TRAFFIC_ADDRESS_H
#define TORUS_TRAFFIC_ADDRESS_H

#include "model/common/network_settings.h"
#include "model/common/packet.h"
#include "model/traffic/plan.h"

/* Sets the destination and the hints of a header, and gives its source queue. `destination` is in
 * the group of `node`. Where faults call for it, the packet becomes deterministic. A ring of
 * two nodes has two links between them, and `way` chooses one. */
int address_header(const struct plan *plan, int node, int destination, enum hint_mode way,
                   struct header *header);

/* The live link in that direction to a neighbour that has another, as hints; else 0. */
uint8_t address_chosen_link(const struct plan *plan, int node, int destination, enum hint_mode way);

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

/* corrupt.c. Makes a good packet's header fail one of the checks of SPEC H4 at its source.
 * Successive values of `turn` go through the checks that can fail on this shape. */
void corrupt_header(const struct network_settings *network, unsigned turn, struct packet *packet);

/* first_hop.c */
struct first_hop {
    uint8_t links;  /* the node's link n in bit n mod 8 */
    uint16_t fifos; /* only one, if the packets must stay in order (SPEC R5) */
};

/* The ports of a node's router that have a link. None if the node reaches its router over a link,
 * which all its messages need alike. */
uint64_t first_hop_wired_ports(const struct network_settings *network, int node);

/* `class` and `header` are those of address_header. */
struct first_hop first_hop_of(const struct plan *plan, int node, uint64_t wired_ports, int class,
                              const struct header *header);

#endif
