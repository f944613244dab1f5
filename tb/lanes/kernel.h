/* The loops that work on whole vectors, compiled once for each instruction set. */
#ifndef TORUS_TB_LANES_KERNEL_H
#define TORUS_TB_LANES_KERNEL_H

#include "tb/lanes/program.h"

enum { MAX_LANES = 512 };

/* `slots` are vectors of lanes / 64 words. Lane n is bit n / that of word n % that, so that a
 * transposed row has its words in the order of the lanes. Both arrays start on a cache line. */
struct kernel {
    int lanes;
    void (*evaluate)(const struct pass *pass, uint64_t *slots);
    void (*to_words)(const struct row *row, const uint64_t *slots, uint64_t *words);

    /* A slot changes only in the lanes that are set in its slot of `enables`, unless that is NULL.
     */
    void (*to_slots)(const struct row *row, const struct row *enables, const uint64_t *words,
                     uint64_t *slots);
};

/* Those that this processor can run, the narrowest first; NULL after the last. */
const struct kernel *kernel_at(int index);

/* The narrowest with that many lanes, or else the widest. */
const struct kernel *kernel_for(int lanes);

extern const struct kernel portable_kernel, avx2_kernel, avx512_kernel;

#endif
