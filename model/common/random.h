/* Random numbers that are a function of where they are used, so that no order of use changes them.
 */
#ifndef TORUS_COMMON_RANDOM_H
#define TORUS_COMMON_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

enum stream {
    STREAM_PACKET,
    STREAM_CORRUPTION,
    STREAM_ROUND,
    STREAM_RANDPERM,
    STREAM_DEPOSIT,
    STREAM_HOT,
    STREAM_MAP,
    STREAM_BURST,
    STREAM_FLOW,
    STREAM_SENDER = 16, /* + a FIFO's number */
    STREAM_RECEIVER = 32,
    STREAM_NOISE = 48, /* + a port */
    STREAM_DETOUR = 64
};

struct draw {
    uint32_t word[4];
};

struct draw random_draw(uint64_t seed, int stream, int node, uint64_t count);

/* Where the permutation of 0 to size - 1 that `key` picks takes `index`. */
int random_permute(struct draw key, int size, int index);

/* From 0 to bound - 1, by the word's high bits. */
static inline int random_below(uint32_t word, int bound)
{
    return (int)((uint64_t)word * (uint32_t)bound >> 32);
}

static inline bool random_percent(uint32_t word, int percent)
{
    return random_below(word, 100) < percent;
}

#endif
