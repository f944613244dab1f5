/* What a packet needs and is charged, and the room that is left (SPEC T1 to T7). */
#ifndef TORUS_ROUTER_TOKENS_H
#define TORUS_ROUTER_TOKENS_H

#include "network.h"

/* SPEC T3, T4 */
static inline uint8_t tokens_charged(const struct rules *rules, unsigned vc, uint8_t chunks)
{
    return vc_is_bubble((int)vc) && rules->break_rule != BREAK_TRUE_SIZE ? MAX_CHUNKS : chunks;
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

/* SPEC T7, A7. Call when the tokens of an output port have changed. */
static inline void measure_room(const struct rules *rules, struct target *port)
{
    unsigned most = 0;
    unsigned roomiest = 0;
    for (uint64_t vcs = rules->dynamic_vcs; vcs;) {
        unsigned vc = take_lowest(&vcs);
        unsigned room = port->tokens[vc] / MAX_CHUNKS;
        room = room < MAX_ROOM ? room : MAX_ROOM;
        roomiest = room > most ? vc : roomiest;
        most = room > most ? room : most;
    }
    port->room = (uint8_t)most;
    port->roomiest_vc = (uint8_t)roomiest;
}

static inline bool has_tokens(const struct target *target, struct pick pick)
{
    return pick.next_vc == ANY_DYNAMIC_VC ? target->room > 0
                                          : target->tokens[pick.next_vc] >= pick.tokens_needed;
}

#endif
