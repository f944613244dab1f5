/* The loops that work on whole vectors, compiled once for each instruction set. */
#ifndef TORUS_TB_LANES_KERNEL_H
#define TORUS_TB_LANES_KERNEL_H

#include "tb/lanes/program.h"

enum { MAX_LANES = 512 };

/* `slots` are vectors of lanes / 64 words, and `words` has one for each lane. Both start on a cache
 * line. */
struct kernel {
    int lanes;
    void (*evaluate)(const struct pass *pass, uint64_t *slots);
    void (*to_words)(const struct row *row, const uint64_t *slots, uint64_t *words);

    /* A slot changes only in the lanes that are set in its slot of `enables`, unless that is NULL.
     */
    void (*to_slots)(const struct row *row, const struct row *enables, const uint64_t *words,
                     uint64_t *slots);
};

/* Lanes are numbered as a transposed row has their words. This is the lane of a slot's bit. */
static inline uint32_t kernel_lane(const struct kernel *kernel, uint32_t bit)
{
    uint32_t byte = bit / 8 % 16;
    uint32_t vector = byte / 2 * 8 + bit % 8;
    return vector * (uint32_t)(kernel->lanes / 64) + bit / 128 * 2 + byte % 2;
}

/* Those that this processor can run, the narrowest first; NULL after the last. */
const struct kernel *kernel_at(int index);

/* The narrowest with that many lanes, or else the widest. */
const struct kernel *kernel_for(int lanes);

extern const struct kernel portable_kernel, avx2_kernel, avx512_kernel;

#endif
