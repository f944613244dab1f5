/* Which sources to wake in each of the next few cycles: a timing wheel of bit sets.
 *
 * Waking a source twice is waking it once, and a cycle's sources come out in order, which is the
 * order of the routers in memory. */
#ifndef TORUS_ROUTER_WHEEL_H
#define TORUS_ROUTER_WHEEL_H

#include "util/arena.h"
#include "util/bits.h"

enum { WHEEL_MAX_SLOTS = 512, WHEEL_NODE_BITS = 16 };

/* A slot has WHEEL_NODE_BITS bits for each node. The summary has a bit for each word of those. */
struct wheel {
    uint64_t *sources, *summary;
    size_t slot_words; /* a multiple of WORD_BITS, so that slots share no word of the summary */
    size_t slot_mask;
    uint64_t filled[WHEEL_MAX_SLOTS / WORD_BITS];
};

/* `wheel` starts as zeros. Wake-ups lie at most `reach` cycles ahead. */
void wheel_lay_out(struct wheel *wheel, struct arena *arena, size_t nodes, size_t reach);

/* `sources` is not empty. */
static inline void wheel_wake(struct wheel *wheel, int64_t cycle, uint32_t node, uint64_t sources)
{
    size_t slot = (size_t)cycle & wheel->slot_mask;
    size_t position = (size_t)node * WHEEL_NODE_BITS;
    size_t word = slot * wheel->slot_words + position / WORD_BITS;
    wheel->sources[word] |= sources << position % WORD_BITS;
    wheel->summary[word / WORD_BITS] |= bit(word);
    wheel->filled[slot / WORD_BITS] |= bit(slot);
}

/* Empties a cycle's slot into `woken`, as WHEEL_NODE_BITS * node + source, and gives their count.
 */
size_t wheel_take(struct wheel *wheel, int64_t cycle, uint32_t *woken);

/* The first cycle from `from` on with a source to wake, or NEVER. */
int64_t wheel_next(const struct wheel *wheel, int64_t from);

#endif
