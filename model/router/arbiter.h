/* The arbiters of SPEC A9 and A10. Each candidate makes a bid, and the highest bid wins. */
#ifndef TORUS_ROUTER_ARBITER_H
#define TORUS_ROUTER_ARBITER_H

#include "hardware.h"

enum {
    ARBITER_NUMBERS = 16,
    ROUND_ROBIN_TURN = 3,
    MAX_BACKLOG = 3,
    PRIORITY_RANK = 4,
    NO_BID = 0 /* below every bid, as no candidate has the last number */
};

struct ranked_arbiter {
    uint8_t pointer;
    uint8_t turn;
};

/* Rank counts first, then being at or above the pointer, then a low number. */
static inline unsigned arbiter_bid(unsigned pointer, unsigned number, unsigned rank)
{
    return (2 * rank + (number >= pointer)) * ARBITER_NUMBERS + (ARBITER_NUMBERS - 1 - number);
}

static inline unsigned ranked_bid(struct ranked_arbiter arbiter, unsigned number, unsigned vc,
                                  unsigned backlog)
{
    unsigned rank = arbiter.turn == ROUND_ROBIN_TURN ? 0 : backlog;
    return arbiter_bid(arbiter.pointer, number, vc == PRIORITY_VC ? PRIORITY_RANK : rank);
}

static inline void ranked_grant(struct ranked_arbiter *arbiter, unsigned winner)
{
    bool goes_round = arbiter->turn == ROUND_ROBIN_TURN;
    arbiter->pointer += (uint8_t)(goes_round * (winner + 1 - arbiter->pointer)); /* no branch */
    arbiter->turn = (arbiter->turn + 1) & ROUND_ROBIN_TURN;
}

#endif
