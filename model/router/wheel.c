#include "wheel.h"

#include <assert.h>

#include "hardware.h"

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
    wheel->source_words = words_for(nodes * WHEEL_NODE_BITS);
    wheel->word_words = words_for(wheel->source_words);
    wheel->group_words = words_for(wheel->word_words);
    wheel->sources = arena_take(arena, slots * wheel->source_words, sizeof(uint64_t));
    wheel->words = arena_take(arena, slots * wheel->word_words, sizeof(uint64_t));
    wheel->groups = arena_take(arena, slots * wheel->group_words, sizeof(uint64_t));
}

static uint64_t take_word(uint64_t *word)
{
    uint64_t bits = *word;
    *word = 0;
    return bits;
}

static uint32_t *take_group(struct wheel *wheel, size_t slot, size_t group, uint32_t *woken)
{
    uint64_t *slot_sources = &wheel->sources[slot * wheel->source_words];
    for (uint64_t words = take_word(&wheel->words[slot * wheel->word_words + group]); words;) {
        size_t word = group * WORD_BITS + take_lowest(&words);
        for (uint64_t sources = take_word(&slot_sources[word]); sources;)
            *woken++ = (uint32_t)(word * WORD_BITS + take_lowest(&sources));
    }
    return woken;
}

size_t wheel_take(struct wheel *wheel, int64_t cycle, uint32_t *woken)
{
    size_t slot = (size_t)cycle & wheel->slot_mask;
    if (!(wheel->filled[slot / WORD_BITS] & bit(slot)))
        return 0;
    wheel->filled[slot / WORD_BITS] &= ~bit(slot);
    uint32_t *end = woken;
    for (size_t at = 0; at < wheel->group_words; at++)
        for (uint64_t groups = take_word(&wheel->groups[slot * wheel->group_words + at]); groups;)
            end = take_group(wheel, slot, at * WORD_BITS + take_lowest(&groups), end);
    return (size_t)(end - woken);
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
