/* A bus functional model of all that surrounds one router: six neighbours, a host and boot
 * software. Its stimulus is random, keeps to SPEC N3, and uses all the freedom that is left. It
 * knows the router by its pins alone. */
#ifndef TORUS_TB_NODE_BFM_H
#define TORUS_TB_NODE_BFM_H

#include <stdio.h>

#include "model/common/packet.h"
#include "model/common/pins.h"
#include "model/common/registers.h"

/* Each can be left out, to make a failure easier to read. */
enum feature {
    FEATURE_RESETS,
    FEATURE_UNUSUAL_REGISTERS,
    FEATURE_REGISTER_WRITES,
    FEATURE_BIT_ERRORS,
    FEATURE_MISSING_BEATS,
    FEATURE_MALFORMED,
    FEATURE_GUARD,
    FEATURE_DEPOSITS,
    FEATURE_PRIORITY,
    FEATURE_SENDER_PAUSES,
    FEATURE_SLOW_RECEIVERS,
    FEATURE_SLOW_REFUNDS,
    FEATURE_INJECTION,
    FEATURE_TRANSIT,
    FEATURES,
    ALL_FEATURES = (1 << FEATURES) - 1
};

/* How busy and how awkward everyone is, for some hundred cycles. Rates are in %. */
struct phase {
    int sends[MAX_SOURCES]; /* the chance of a packet in a cycle without one */
    int refunds[PORTS];
    int receives[MAX_RECEIVE_PORTS];
    int pauses, malformed, missing_beats, bit_errors, deposits, priority, flag_changes;
    int crowded_port, crowding;
    int diagonals;  /* packets with a way to go in every dimension */
    int crowded_vc; /* counts through the dynamic VCs, then the escape VC */
    int most_chunks;
    int young;           /* packets that come with an age of 0 or 1 */
    bool refunds_singly; /* so that a count passes through every value */
    int guard_period;
    bool is_quiet; /* no new packets, so that the registers may change */
};

/* A packet or, on a reliable link, a frame. */
struct transmission {
    uint8_t bytes[MAX_PACKET_BYTES + MAX_LINK_BYTES];
    int done, length; /* bytes */
    int kind;         /* of a frame: its link_start */
};

struct neighbor {
    struct transmission from_router;
    int spent[MAX_VCS]; /* its tokens that are not back */
    int owed[MAX_VCS];  /* the router's */

    /* On a reliable link. Numbers and counts are the running values of SPEC K2 and K3. */
    int next_number, expected_number;
    uint8_t counts_told[MAX_VCS], counts_heard[MAX_VCS];
    int gap_cycles;
    int64_t heard_cycle; /* in which the latest packet from the router ended */
    bool owes_ack;
    bool is_framed; /* the router knows where the frame that it is getting ends */
};

struct bfm_event {
    int64_t cycle;
    char text[112];
};

enum { BFM_EVENTS = 12 };

struct bfm {
    struct hardware hardware;
    unsigned features;
    uint64_t random;
    int64_t cycle;

    struct phase phase;
    int phase_cycles, reset_cycles;
    unsigned guard_flags;

    struct boot_registers boot;
    unsigned unwritten; /* the registers of `boot` that the router has yet to get */

    struct transmission to_router[MAX_SOURCES];
    struct neighbor neighbors[PORTS];
    int ungranted;     /* injected packets */
    int64_t idle_from; /* the first cycle in which no packet may be crossing the switch */

    struct bfm_event events[BFM_EVENTS]; /* a ring of the latest */
    int64_t event_count;
};

/* `features` has a bit for each. The first cycle is a reset. */
void bfm_init(struct bfm *bfm, const struct hardware *hardware, uint64_t seed, unsigned features);

/* The inputs of the cycle that has these outputs. */
struct input_pins bfm_drive(struct bfm *bfm, const struct output_pins *outputs);

/* The router's coordinates, by its register. */
struct place bfm_place(const struct bfm *bfm);

/* "slow receivers" */
const char *feature_name(enum feature feature);

/* A table of the latest packets, writes and resets. */
void bfm_write_events(const struct bfm *bfm, FILE *text);

#endif
