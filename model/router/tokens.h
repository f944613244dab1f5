/* What a packet needs and is charged, and the room that is left (SPEC T1 to T7). */
#ifndef TORUS_ROUTER_TOKENS_H
#define TORUS_ROUTER_TOKENS_H

#include "network.h"

/* SPEC T3, T4 */
static inline uint8_t tokens_charged(const struct rules *rules, unsigned vc, uint8_t chunks)
{
    return !vc_is_dynamic((int)vc) && rules->break_rule != BREAK_TRUE_SIZE ? MAX_CHUNKS : chunks;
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
    return continues ? MAX_CHUNKS : ENTRY_TOKENS;
}

/* A port or a VC with its room, as one value that is highest for the most room and then for the
 * lowest number (SPEC R3, A7). */
static inline unsigned room_bid(unsigned room, unsigned number)
{
    return room * ARBITER_NUMBERS + (ARBITER_NUMBERS - 1 - number);
}

static inline unsigned bid_room(unsigned bid)
{
    return bid / ARBITER_NUMBERS;
}

static inline uint8_t bid_number(unsigned bid)
{
    return (uint8_t)(ARBITER_NUMBERS - 1 - bid % ARBITER_NUMBERS);
}

/* SPEC T7. Call when a dynamic VC has gained tokens. */
static inline void offer_room(struct target *port, unsigned vc)
{
    unsigned room = port->tokens[vc] / MAX_CHUNKS;
    uint8_t bid = (uint8_t)room_bid(room < MAX_ROOM ? room : MAX_ROOM, vc);
    port->roomiest_vc = bid > port->roomiest_vc ? bid : port->roomiest_vc;
}

/* Call when one has lost tokens. */
static inline void measure_room(const struct rules *rules, struct target *port)
{
    port->roomiest_vc = 0;
    for (uint64_t vcs = rules->dynamic_vcs; vcs;)
        offer_room(port, take_lowest(&vcs));
}

static inline bool has_tokens(const struct target *target, struct pick pick)
{
    return pick.next_vc == ANY_DYNAMIC_VC ? bid_room(target->roomiest_vc) > 0
                                          : target->tokens[pick.next_vc] >= pick.tokens_needed;
}

#endif
