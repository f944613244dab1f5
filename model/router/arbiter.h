/* The arbiters of SPEC A9, A10 and E3. Each candidate makes a bid, and the highest bid wins. */
#ifndef TORUS_ROUTER_ARBITER_H
#define TORUS_ROUTER_ARBITER_H

#include "model/common/hardware.h"

enum {
    ARBITER_NUMBERS = 2048,
    TURNS = 4,
    MAX_BACKLOG = 3,
    URGENT_RANK = MAX_AGE + 1,
    NO_BID = 0 /* below every bid, as no candidate has the last number */
};

struct longest_first_arbiter {
    uint16_t state; /* TURNS * pointer + turn */
};

/* Rank counts first, then being at or above the pointer, then a low number. */
static inline unsigned arbiter_bid(unsigned pointer, unsigned number, unsigned rank)
{
    return (2 * rank + (number >= pointer)) * ARBITER_NUMBERS + (ARBITER_NUMBERS - 1 - number);
}

static inline bool goes_round(struct longest_first_arbiter arbiter)
{
    return arbiter.state % TURNS == TURNS - 1;
}

/* `rank` is a backlog, an age or URGENT_RANK. */
static inline unsigned longest_first_bid(struct longest_first_arbiter arbiter, unsigned number,
                                         unsigned rank)
{
    return arbiter_bid(arbiter.state / TURNS, number,
                       goes_round(arbiter) ? rank & URGENT_RANK : rank);
}

static inline void longest_first_grant(struct longest_first_arbiter *arbiter, unsigned winner)
{
    unsigned next = arbiter->state + 1U;
    unsigned moved = (winner + 1) * TURNS;
    arbiter->state = (uint16_t)(next + goes_round(*arbiter) * (moved - next)); /* no branch */
}

/* SPEC E3. Such an arbiter stays in turn 0, in which ranks count, and always moves its pointer. */
static inline void oldest_first_grant(struct longest_first_arbiter *arbiter, unsigned winner)
{
    arbiter->state = (uint16_t)((winner + 1) * TURNS);
}

#endif
