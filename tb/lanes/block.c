#include "tb/lanes/block.h"

#include <sys/mman.h>

#include "tb/engine/engine.h"
#include "util/bits.h"

static void take_arrays(struct block *block)
{
    const struct program *program = block->program;
    struct arena *arena = &block->arena;
    size_t lanes = (size_t)block->kernel->lanes;
    size_t rams = ITEM_COUNT(struct ram, program->rams);
    /* The last row of the state may end beyond the slots. */
    block->slots = arena_take(arena, program_sizes(program)->slots + ROW_BITS, lanes / 8);
    block->words = arena_take(arena, lanes, sizeof *block->words);
    block->addresses = arena_take(arena, ITEM_COUNT(struct row, program->address_rows) * lanes,
                                  sizeof *block->addresses);
    block->accesses = arena_take(arena, rams * lanes, sizeof *block->accesses);
    block->access_counts = arena_take(arena, rams, sizeof *block->access_counts);
    block->ram_words = arena_take(arena, (size_t)block->routers, program_sizes(program)->ram_bytes);
}

bool block_init(struct block *block, const struct program *program, const struct kernel *kernel,
                int routers)
{
    *block = (struct block){.program = program, .kernel = kernel, .routers = routers};
    take_arrays(block);
    if (!arena_reserve(&block->arena))
        return false;
    madvise(block->arena.base, block->arena.reserved, MADV_HUGEPAGE); /* all of it is used */
    take_arrays(block);
    block_fill(block, SLOT_ONE, true);
    for (uint16_t place = 0; place < kernel->lanes; place++) {
        uint16_t lane = block->lane_of_bit[place] = (uint16_t)kernel_lane(kernel, place);
        block->bit_of_lane[lane] = place;
        block->occupied[place / WORD_BITS] |= lane < routers ? bit(place) : 0;
    }
    return true;
}

void block_release(struct block *block)
{
    arena_release(&block->arena);
}

/* The clock's slot is free to say which lanes change. */
static void power_up_slots(struct block *block, const int *lanes, int count, uint64_t seed)
{
    uint32_t words = slot_words(block);
    uint64_t *chosen = block_slot(block, SLOT_CLOCK);
    block_fill(block, SLOT_CLOCK, false);
    for (int at = 0; at < count; at++)
        chosen[block->bit_of_lane[lanes[at]] / WORD_BITS] |= bit(block->bit_of_lane[lanes[at]]);
    for (uint32_t first = FIXED_SLOTS; first < program_sizes(block->program)->state_slots;
         first += ROW_BITS) {
        struct row row;
        struct row enables;
        for (uint32_t at = 0; at < ROW_BITS; at++) {
            row.slots[at] = first + at;
            enables.slots[at] = SLOT_CLOCK;
        }
        for (int at = 0; at < count; at++)
            block->words[lanes[at]] = power_up_word(seed + (uint64_t)at, ~(uint64_t)first);
        block->kernel->to_slots(&row, &enables, block->words, block->slots);
    }
    FOR_EACH (const struct initial_value, initial, block->program->initial_values)
        for (uint32_t at = 0; at < words; at++) {
            uint64_t *word = &block_slot(block, initial->slot)[at];
            *word = initial->value ? *word | chosen[at] : *word & ~chosen[at];
        }
}

void block_power_up(struct block *block, const int *lanes, int count, uint64_t seed)
{
    power_up_slots(block, lanes, count, seed);
    size_t ram_bytes = program_sizes(block->program)->ram_bytes;
    for (int at = 0; at < count; at++) {
        uint64_t *words = (uint64_t *)(block->ram_words + (size_t)lanes[at] * ram_bytes);
        for (size_t word = 0; word < ram_bytes / sizeof *words; word++)
            words[word] = power_up_word(seed + (uint64_t)at, word);
    }
}

void block_drive(struct block *block, const struct input_pins *inputs)
{
    uint64_t *words = block->words;
    FOR_EACH (const struct pin_row, row, block->program->input_rows) {
        const char *pins = (const char *)inputs + row->offset;
        for (size_t lane = 0, routers = (size_t)block->routers; lane < routers; lane++)
            memcpy(&words[lane], pins + lane * sizeof *inputs, sizeof *words);
        block->kernel->to_slots(&row->row, NULL, words, block->slots);
    }
}

void block_clock(struct block *block)
{
    block->kernel->evaluate(&block->program->next_state, block->slots);
    block_clock_rams(block);
}

void block_sample(struct block *block, struct output_pins *outputs)
{
    uint64_t *words = block->words;
    block->kernel->evaluate(&block->program->outputs, block->slots);
    FOR_EACH (const struct pin_row, row, block->program->output_rows) {
        char *pins = (char *)outputs + row->offset;
        block->kernel->to_words(&row->row, block->slots, words);
        for (size_t lane = 0, routers = (size_t)block->routers; lane < routers; lane++)
            memcpy(pins + lane * sizeof *outputs, &words[lane], sizeof *words);
    }
}

bool block_has_failed(const struct block *block)
{
    const uint64_t *failed = block_slot(block, program_sizes(block->program)->any_failed);
    uint64_t any = 0;
    for (uint32_t at = 0; at < slot_words(block); at++)
        any |= failed[at] & block->occupied[at];
    return any;
}

const char *block_failed_assertion(const struct block *block, int lane)
{
    const struct program *program = block->program;
    if (!block_bit(block, program_sizes(program)->any_failed, lane))
        return NULL;
    const struct assertion *assertion = ITEMS(const struct assertion, program->assertions);
    while (!block_bit(block, assertion->failed, lane))
        assertion++;
    return program_text(program, assertion->text);
}
