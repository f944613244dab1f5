/* What a packet needs and is charged, and the room that is left (SPEC T1 to T7). */
#ifndef TORUS_ROUTER_TOKENS_H
#define TORUS_ROUTER_TOKENS_H

#include "model/router/vcs.h"

enum { BID_NUMBERS = 16 };

enum {
    ANY_DYNAMIC_VC = UINT16_MAX, /* the next_vc of a request by SPEC R3 or V4, until its grant */
    NO_COPY = 0
};

/* What a head asks for. */
struct pick {
    uint16_t next_vc;
    uint8_t target;
    uint8_t needed;   /* tokens or, for ANY_DYNAMIC_VC, room */
    uint8_t vc_class; /* SPEC V2 */
    uint8_t copy;     /* the second target of a deposit (SPEC C3) */
};

/* SPEC T3, T4 */
static inline uint8_t tokens_charged(const struct rules *rules, unsigned vc, uint8_t chunks)
{
    return is_bubble_vc(rules, vc) && rules->break_rule != BREAK_TRUE_SIZE ? rules->slot : chunks;
}

/* SPEC T1, T2, for a packet on `vc` of `source` that leaves by `port` on `bubble_vc`. */
static inline uint8_t bubble_tokens_needed(const struct rules *rules, unsigned source, unsigned vc,
                                           unsigned port, unsigned bubble_vc)
{
    bool straight = port == (source ^ 1);
    bool same_vc = vc == bubble_vc;
    bool continues = straight && same_vc;
    if (rules->break_rule != BREAK_NONE)
        continues = continues || rules->break_rule == BREAK_NO_BUBBLE ||
                    (rules->break_rule == BREAK_FREE_ENTRY && straight) ||
                    (rules->break_rule == BREAK_FREE_TURN && same_vc);
    return (uint8_t)(rules->slot << !continues);
}

/* A port or a VC with its room, as one value that is highest for the most room and then for the
 * lowest number (SPEC R3, A7). */
static inline unsigned room_bid(unsigned room, unsigned number)
{
    return room * BID_NUMBERS + (BID_NUMBERS - 1 - number);
}

static inline unsigned bid_room(unsigned bid)
{
    return bid / BID_NUMBERS;
}

static inline uint8_t bid_number(unsigned bid)
{
    return (uint8_t)(BID_NUMBERS - 1 - bid % BID_NUMBERS);
}

/* The higher of `best` and the bid of a dynamic VC. */
static inline uint8_t outbid(const struct rules *rules, const struct target *port, unsigned vc,
                             uint8_t best)
{
    uint8_t bid = (uint8_t)room_bid(rules->room[port->tokens[vc]], vc);
    return bid > best ? bid : best;
}

/* Call when a dynamic VC has lost tokens. */
static inline void measure_room(const struct rules *rules, struct target *port)
{
    uint8_t best = 0;
    for (uint64_t vcs = rules->dynamic_vcs; vcs;)
        best = outbid(rules, port, take_lowest(&vcs), best);
    port->roomiest_vc = best;
}

/* The bid of the roomiest VC that a packet of `vc_class` may take (SPEC A7, V2). */
static inline unsigned roomiest_vc(const struct rules *rules, const struct target *port,
                                   unsigned vc_class)
{
    if (__builtin_expect(!rules->class_vcs, true))
        return port->roomiest_vc;
    uint8_t best = 0;
    for (unsigned index = vc_class * rules->class_vcs; index < (vc_class + 1) * rules->class_vcs;
         index++)
        best = outbid(rules, port, (unsigned)dynamic_vc_number((int)index), best);
    return best;
}

static inline bool has_tokens(const struct rules *rules, const struct router *router,
                              struct pick pick)
{
    if (pick.next_vc != ANY_DYNAMIC_VC)
        return tokens_of(rules, router, pick.target, pick.next_vc) >= pick.needed;
    return bid_room(roomiest_vc(rules, &router->targets[pick.target], pick.vc_class)) >=
           pick.needed;
}

#endif
