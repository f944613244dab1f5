/* The links by which a message may leave its source, and the injection FIFOs that serve them.
 * Each link has FIFOs of its own, as far as there are enough, so a busy one holds up no other. */
#ifndef TORUS_TRAFFIC_FIRST_HOP_H
#define TORUS_TRAFFIC_FIRST_HOP_H

#include "model/common/packet.h"
#include "model/traffic/plan.h"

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
