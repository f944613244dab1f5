/* The reliable link (SPEC K1 to K16), frame by frame.
 *
 * A wire keeps its frames in order, and its errors follow from a frame's first cycle. So a frame's
 * fate is settled as it starts, and the receiver acts on it in the cycles that the spec names. */
#ifndef TORUS_ROUTER_LINK_H
#define TORUS_ROUTER_LINK_H

#include "model/common/calendar.h"
#include "model/common/network_settings.h"
#include "model/router/delay_line.h"
#include "model/router/pool.h"

struct network;

enum {
    FRAME_DELAY = 2, /* from a start to the pins (SPEC K5) */
    /* The most packets of a port that hold no tokens of a buffer: a full replay buffer, and
     * corrupted copies of its oldest. */
    LINK_PACKETS = REPLAY_TOKENS
};

/* SPEC K8. A packet whose CRC-8 is wrong has no effect at all. */
enum fate { FATE_NONE, FATE_OUT_OF_TURN, FATE_GOOD, FATE_POISONED, FATE_CORRUPTED };

/* SPEC K3 */
struct ack {
    uint8_t number;
    uint8_t flags;
    bool poll;
    uint8_t counts[MAX_VCS];
};

struct link_sender {
    int64_t free_from; /* by SPEC A2 alone */
    int64_t
        start; /* of the latest packet frame; two cycles ahead once a retransmission is claimed */
    int64_t restarted; /* the timer of SPEC K13 */
    int64_t heard_from;
    struct ack heard; /* the neighbour's latest, which counts from `heard_from` */
    uint8_t counted[MAX_VCS];
    uint8_t held_flags;
    uint16_t lacking_tokens;
    uint8_t oldest, next; /* the replay buffer's bounds; these five are sequence numbers */
    uint8_t starting;
    uint8_t to_retransmit;
    uint8_t to_accept; /* what the neighbour expects once the frames on the wire have ended */
    uint8_t expiries;
    bool waiting, retransmitting, retransmission_claimed;
};

struct link_receiver {
    int64_t end; /* cycle t of the packet that `fate`, `vc` and `chunks` describe */
    int64_t refund_from;
    uint8_t fate, vc, chunks;
    uint8_t growth; /* of the expected number, from t + 2 */
    uint8_t refund_vc, refund_tokens;
    bool started_early; /* the newest packet had its start by t + 2 (SPEC K9) */
    uint8_t expected;
    uint8_t counts[MAX_VCS];
};

struct link_acknowledger {
    int64_t claimed; /* the cycle of the last claim */
    struct ack latest;
    uint16_t slot; /* where the neighbour keeps it */
    uint8_t flags, told;
    bool gap, due, poll;
};

/* The replay buffer, by sequence number modulo its size. It gives up a packet's descriptor with the
 * frame that is going to be accepted whole. */
struct replay_buffer {
    packet_handle packets[REPLAY_TOKENS];
    uint8_t chunks[REPLAY_TOKENS];
};

/* One port's end of a link. */
struct link {
    int64_t review_in;
    struct link_sender sender;
    struct link_receiver receiver;
    struct link_acknowledger acknowledger;
    struct replay_buffer kept;
    int64_t failed_from; /* SPEC K14; NEVER until then */
};

struct links {
    struct link *ends; /* by node and port */
    struct ack *acks;  /* `ack_slots` for each end: those on the wire to it */
    size_t ack_slots;
    int64_t delay, trailer_beats, gap_beats, ack_beats, timeout;
    struct calendar reviews;                   /* by node and port */
    struct delay_line packet_ends[MAX_CHUNKS]; /* in t + 1, by size, with the fate in `tokens` */
    struct delay_line ack_ends;                /* in t + 1, with the slot in `vc` */
};

/* An end, with what names it. */
struct link_end {
    struct network *network;
    struct link *link;
    uint32_t node;
    unsigned port;
};

void links_lay_out(struct links *links, struct arena *arena,
                   const struct network_settings *settings, size_t nodes);
void links_boot(struct links *links, uint32_t node);

/* After the starts and before the choose stage, which a claim comes between (SPEC K6). */
void link_stage(struct network *network);
int64_t links_next_cycle(const struct links *links);

struct link_end link_end_at(struct network *network, uint32_t node, unsigned port);

/* Has the link stage look at the end in `cycle`, unless it does so sooner. */
void link_review_by(struct link_end end, int64_t cycle);

/* The flags that SPEC S5 gives the port from this cycle (SPEC K15). */
void link_set_flags(struct link_end end, unsigned flags);

/* Every token is home, and no packet frame is being sent or is still to be retransmitted. */
bool link_is_at_rest(const struct network *network, const struct link *link);

/* The sender. sender_catch_up gives whether the timer expires, which comes after any claim. */
void sender_start(struct link_end end, packet_handle packet);
void sender_hear(struct link_end end, const struct ack *ack);
bool sender_catch_up(struct link_end end);
void sender_claim(struct link_end end, int64_t beats);
void sender_claim_retransmission(struct link_end end);
void sender_expire(struct link_end end);
int64_t sender_next_cycle(struct link_end end);

/* The receiver. receiver_release is for a packet that starts from its input in this cycle. */
void receiver_release(struct link_end end, const struct descriptor *packet);
void receiver_end_packet(struct link_end end, enum fate fate, unsigned vc, unsigned chunks);
void receiver_catch_up(struct link_end end);
int64_t receiver_next_cycle(const struct link_receiver *receiver);

/* After the link stage: the VC, as a set, whose queue a bad packet keeps from being ready. */
uint16_t receiver_halted_vcs(const struct link_receiver *receiver);

static inline uint8_t number_after(unsigned number, unsigned chunks)
{
    return (uint8_t)((number + chunks) % SEQUENCE_NUMBERS);
}

/* From a packet's start upstream to its cycle t. */
static inline int64_t cycles_to_end(const struct links *links, int64_t beats)
{
    return links->delay + beats + links->trailer_beats;
}

static inline struct ack *ack_in_slot(const struct links *links, uint32_t node, unsigned port,
                                      size_t slot)
{
    return &links->acks[((size_t)node * PORTS + port) * links->ack_slots + slot];
}

#endif
