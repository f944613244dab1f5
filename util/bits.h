/* Small sets as bits, and the least and greatest of two cycles. */
#ifndef TORUS_UTIL_BITS_H
#define TORUS_UTIL_BITS_H

#include <stdint.h>

enum { WORD_BITS = 64 };

static inline uint64_t bit(uint64_t number)
{
    return (uint64_t)1 << number % WORD_BITS;
}

/* `set` is not empty. */
static inline unsigned lowest(uint64_t set)
{
    return (unsigned)__builtin_ctzll(set);
}

static inline unsigned take_lowest(uint64_t *set)
{
    unsigned number = lowest(*set);
    *set &= *set - 1;
    return number;
}

static inline int64_t earlier(int64_t cycle, int64_t other)
{
    return cycle < other ? cycle : other;
}

static inline int64_t later(int64_t cycle, int64_t other)
{
    return cycle > other ? cycle : other;
}

#endif
