/* Up to as many routers as a kernel has lanes, which take each clock edge together. */
#ifndef TORUS_TB_LANES_BLOCK_H
#define TORUS_TB_LANES_BLOCK_H

#include "model/common/pins.h"
#include "tb/lanes/kernel.h"
#include "util/arena.h"

/* A router's use of a RAM's port in this cycle. */
struct access {
    uint32_t lane;
    uint32_t offset; /* of the word in `ram_words` */
};

struct block {
    const struct program *program;
    const struct kernel *kernel;
    int routers; /* they have the first lanes; the others run on, and mean nothing */
    uint64_t occupied[MAX_LANES / 64]; /* those lanes, as a slot has them */
    uint16_t lane_of_bit[MAX_LANES], bit_of_lane[MAX_LANES];
    uint64_t *slots;
    uint8_t *ram_words; /* by lane */

    /* These hold nothing between edges. */
    uint64_t *words;         /* one row's, by lane */
    uint64_t *addresses;     /* by row, then by lane */
    struct access *accesses; /* by RAM */
    uint32_t *access_counts;

    struct arena arena;
};

/* False without memory. Release the block in any case. */
bool block_init(struct block *block, const struct program *program, const struct kernel *kernel,
                int routers);
void block_release(struct block *block);

/* Gives the routers in these lanes the random state of `seed`, of `seed` + 1 and so on. */
void block_power_up(struct block *block, const int *lanes, int count, uint64_t seed);

/* A cycle is these three, in turn. The arrays have the pins of all routers. */
void block_drive(struct block *block, const struct input_pins *inputs);
void block_clock(struct block *block);
void block_sample(struct block *block, struct output_pins *outputs);

/* After block_sample: whether any assertion has failed, and the text of one in a lane, or NULL. */
bool block_has_failed(const struct block *block);
const char *block_failed_assertion(const struct block *block, int lane);

/* rams.c: the RAMs' part of a clock edge. */
void block_clock_rams(struct block *block);

static inline uint32_t slot_words(const struct block *block)
{
    return (uint32_t)block->kernel->lanes / 64;
}

static inline uint64_t *block_slot(const struct block *block, uint32_t slot)
{
    return block->slots + slot * slot_words(block);
}

static inline bool block_bit(const struct block *block, uint32_t slot, int lane)
{
    uint32_t place = block->bit_of_lane[lane];
    return block_slot(block, slot)[place / 64] >> place % 64 & 1;
}

static inline void block_fill(struct block *block, uint32_t slot, bool value)
{
    memset(block_slot(block, slot), value ? UINT8_MAX : 0, slot_words(block) * sizeof(uint64_t));
}

#endif
