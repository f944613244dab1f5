/* What is behind a `struct lone_router`: a network of one node, whose hosts and neighbours are
 * pins. At a clock edge, `network.now` is the cycle that begins; the inputs are those of the cycle
 * before it. */
#ifndef TORUS_ROUTER_LONE_PARTS_H
#define TORUS_ROUTER_LONE_PARTS_H

#include "lone.h"
#include "readout.h"

enum { LONE_NODE = 0, VIOLATION_BYTES = 400 };

/* The bytes of the packet with the same handle. In cut-through it may be arriving, leaving and
 * waiting in a reception FIFO all at once. */
struct body {
    uint8_t bytes[MAX_PACKET_BYTES];
    unsigned users;
};

/* A packet on its way in or out, beat by beat. */
struct passage {
    packet_handle packet;
    unsigned done; /* bytes */
};

struct lone_state {
    struct network network;
    struct status_registers status;

    struct passage entering[MAX_SOURCES];
    uint16_t partly_taken; /* the sources with such a packet */
    uint16_t inject_ready;
    uint8_t charged[PORTS][MAX_VCS]; /* by input: the tokens that it has yet to refund */

    struct passage leaving[PORTS];
    uint8_t leaving_header[PORTS][HEADER_BYTES]; /* a deposit's copy keeps the old one (SPEC C1) */
    uint8_t sending;                             /* the ports with such a packet */

    struct packet_list received[MAX_RECEIVE_PORTS];
    unsigned received_bytes[MAX_RECEIVE_PORTS]; /* of the oldest packet, that are taken */
    uint16_t receiving;                         /* the FIFOs that have a packet */
    uint16_t receive_valid;

    char violation[VIOLATION_BYTES]; /* empty if there is none */
};

struct lone_router {
    struct lone_state state; /* all that a reset clears */
    struct settings settings;
    struct arena arena;
    struct body *bodies;
};

/* The inputs of the cycle that ends. */
void lone_take_beats(struct lone_router *router, const struct input_pins *inputs);
void lone_take_guard_flags(struct lone_router *router, const struct input_pins *inputs);
void lone_take_refunds(struct lone_router *router, const struct input_pins *inputs);
void lone_drain_receptions(struct lone_router *router, const struct input_pins *inputs);

/* Comes before all else that changes a register, and sets `reg_data` and `error`. */
void lone_serve_bus(struct lone_router *router, const struct input_pins *inputs,
                    struct output_pins *outputs);

/* What the starts of the cycle that ends cause outside the scheduler. Sets `link_refund`. */
void lone_follow_starts(struct lone_router *router, struct output_pins *outputs);

/* The pins of the links, the injection FIFOs and the reception FIFOs. */
void lone_show_beats(struct lone_router *router, struct output_pins *outputs);

/* Keeps the first since the reset. */
void lone_violation(struct lone_router *router, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

static inline unsigned lone_beat_bytes(const struct lone_router *router)
{
    return (unsigned)router->settings.hardware.link_bytes;
}

static inline struct descriptor *lone_descriptor(struct lone_router *router, packet_handle packet)
{
    return &router->state.network.pool.descriptors[packet];
}

static inline unsigned lone_packet_bytes(struct lone_router *router, packet_handle packet)
{
    return lone_descriptor(router, packet)->header.chunks * (unsigned)CHUNK_BYTES;
}

static inline void lone_hold(struct lone_router *router, packet_handle packet)
{
    router->bodies[packet].users++;
}

static inline void lone_let_go(struct lone_router *router, packet_handle packet)
{
    if (--router->bodies[packet].users == 0)
        pool_give_back(&router->state.network.pool, packet);
}

#endif
