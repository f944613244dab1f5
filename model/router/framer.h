/* The bytes of the frames that reliable links send (SPEC K1 to K5), for the renderer. */
#ifndef TORUS_ROUTER_FRAMER_H
#define TORUS_ROUTER_FRAMER_H

#include "model/faults/noise.h"
#include "model/router/network.h"
#include "model/router/stream.h"

enum { FRAMER_SLOTS = LINK_CLAIM_DELAY + FRAME_DELAY };

struct planned_frame {
    uint8_t start; /* the value of link_start */
    uint8_t number;
    struct ack ack;
};

/* One for each node and port. What it keeps of a packet goes by sequence number, as in the replay
 * buffer. */
struct framer {
    struct planned_frame plan[FRAMER_SLOTS]; /* by the cycle of the first beat */
    struct packet_contents packets[REPLAY_TOKENS];
    bool poisoned[REPLAY_TOKENS];
    uint8_t chunks[REPLAY_TOKENS][CHUNK_BYTES];
    uint8_t sending[MAX_FRAME_BYTES];
};

/* In each cycle, for each node, in this order. `framers` are those of all nodes. */

/* Puts the frame whose first beat is on the pins in `cycle` into `sending`, and gives the value of
 * link_start. */
unsigned framer_begin(struct framer *framer, const struct hardware *hardware, int64_t cycle,
                      struct stream *stream);

/* Plans the frame for which the link claimed the port in `cycle`. Gives the counter of a claimed
 * frame that starts in `cycle`, REG_ACKS or REG_RETRIES, or else 0. */
unsigned framer_follow_claims(struct framer *framers, const struct network *network, uint32_t node,
                              unsigned port, int64_t cycle);

/* Keeps and plans a packet that was granted a port, and starts in `cycle`. */
void framer_add_packet(struct framer *framers, const struct network *network,
                       const struct request *request, int64_t cycle);

#endif
