#include "model/router/wheel.h"

#include <assert.h>

#include "model/common/hardware.h"

static size_t words_for(size_t bits)
{
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

void wheel_lay_out(struct wheel *wheel, struct arena *arena, size_t nodes, size_t reach)
{
    size_t slots = 1;
    while (slots <= reach)
        slots *= 2;
    assert(slots <= WHEEL_MAX_SLOTS);
    wheel->slot_mask = slots - 1;
    size_t summary_words = words_for(words_for(nodes * WHEEL_NODE_BITS));
    wheel->slot_words = summary_words * WORD_BITS;
    wheel->sources = arena_take(arena, slots * wheel->slot_words, sizeof(uint64_t));
    wheel->summary = arena_take(arena, slots * summary_words, sizeof(uint64_t));
}

static uint64_t take_word(uint64_t *word)
{
    uint64_t bits = *word;
    *word = 0;
    return bits;
}

size_t wheel_take(struct wheel *wheel, int64_t cycle, uint32_t *woken)
{
    size_t slot = (size_t)cycle & wheel->slot_mask;
    if (!(wheel->filled[slot / WORD_BITS] & bit(slot)))
        return 0;
    wheel->filled[slot / WORD_BITS] &= ~bit(slot);
    uint64_t *sources = &wheel->sources[slot * wheel->slot_words];
    uint64_t *summary = &wheel->summary[slot * wheel->slot_words / WORD_BITS];
    size_t count = 0;
    for (size_t first = 0; first < wheel->slot_words; first += WORD_BITS)
        for (uint64_t words = take_word(summary++); words;) {
            size_t word = first + take_lowest(&words);
            for (uint64_t bits = take_word(&sources[word]); bits;)
                woken[count++] = (uint32_t)(word * WORD_BITS + take_lowest(&bits));
        }
    return count;
}

int64_t wheel_next(const struct wheel *wheel, int64_t from)
{
    size_t slots = wheel->slot_mask + 1;
    size_t word_slots = slots < WORD_BITS ? slots : WORD_BITS;
    for (size_t ahead = 0; ahead < slots;) {
        size_t slot = ((size_t)from + ahead) & wheel->slot_mask;
        uint64_t filled = wheel->filled[slot / WORD_BITS] >> slot % WORD_BITS;
        if (filled)
            return from + (int64_t)(ahead + lowest(filled));
        ahead += word_slots - slot % WORD_BITS;
    }
    return NEVER;
}
