#include "tb/lanes/waveform.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "tb/engine/engine.h"

struct waveform {
    FILE *file;
    const struct block *block;
    struct block copy; /* of its state, with slots for every signal */
    int lane;
    int64_t half_cycles;
    char digits[]; /* of each signal as it was last dumped, the highest first */
};

/* Leaves the scopes of one name, and enters those of the next. Gives that name without them. */
static const char *change_scopes(const char *before, const char *name, FILE *file)
{
    for (size_t length; length = strcspn(name, ".") + 1,
                        name[length - 1] == '.' && strncmp(before, name, length) == 0;) {
        before += length;
        name += length;
    }
    for (; (before = strchr(before, '.')); before++)
        fputs("$upscope $end\n", file);
    for (const char *dot; (dot = strchr(name, '.')); name = dot + 1)
        fprintf(file, "$scope module %.*s $end\n", (int)(dot - name), name);
    return name;
}

/* A signal's identifier is its number. */
static void write_header(const struct program *program, FILE *file)
{
    fputs("$timescale 1ns $end\n$scope module torus_node $end\n", file);
    const char *before = "";
    int number = 0;
    FOR_EACH (const struct signal_name, signal, program->signals) {
        const char *name = program_text(program, signal->name);
        fprintf(file, "$var wire %u %d %s", signal->width, number++,
                change_scopes(before, name, file));
        if (signal->width > 1)
            fprintf(file, " [%u:0]", signal->width - 1);
        fputs(" $end\n", file);
        before = name;
    }
    change_scopes(before, "", file);
    fputs("$upscope $end\n$enddefinitions $end\n", file);
}

struct waveform *waveform_open(const char *path, const struct block *block, int lane, int64_t cycle)
{
    struct waveform *waveform =
        calloc(1, sizeof *waveform + ITEM_COUNT(uint32_t, block->program->signal_slots));
    size_t slot_bytes = (size_t)block->kernel->lanes / 8;
    uint64_t *slots =
        aligned_alloc(slot_bytes, program_sizes(block->program)->waveform_slots * slot_bytes);
    FILE *file = waveform && slots ? fopen(path, "we") : NULL;
    if (!file) {
        free(slots);
        free(waveform);
        return NULL;
    }
    *waveform = (struct waveform){file, block, *block, lane, 2 * cycle};
    waveform->copy.slots = slots;
    write_header(block->program, file);
    waveform_dump(waveform);
    return waveform;
}

void waveform_dump(struct waveform *waveform)
{
    struct block *block = &waveform->copy;
    memcpy(block->slots, waveform->block->slots,
           program_sizes(block->program)->state_slots * (size_t)block->kernel->lanes / 8);
    block_fill(block, SLOT_CLOCK, waveform->half_cycles % 2 == 0);
    block->kernel->evaluate(&block->program->waveform, block->slots);
    fprintf(waveform->file, "#%" PRId64 "\n", HALF_CYCLE_NS * waveform->half_cycles++);

    const uint32_t *slot = ITEMS(const uint32_t, block->program->signal_slots);
    char *digits = waveform->digits;
    int number = 0;
    FOR_EACH (const struct signal_name, signal, block->program->signals) {
        bool has_changed = false;
        for (uint32_t at = signal->width; at-- > 0; slot++) {
            char digit = "01x"[*slot == SLOT_UNUSED ? 2 : block_bit(block, *slot, waveform->lane)];
            has_changed |= digits[at] != digit;
            digits[at] = digit;
        }
        if (has_changed)
            fprintf(waveform->file, signal->width > 1 ? "b%.*s %d\n" : "%.*s%d\n",
                    (int)signal->width, digits, number);
        digits += signal->width;
        number++;
    }
}

void waveform_close(struct waveform *waveform)
{
    if (!waveform)
        return;
    fclose(waveform->file);
    free(waveform->copy.slots);
    free(waveform);
}
