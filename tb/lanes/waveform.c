#include "tb/lanes/waveform.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct waveform {
    FILE *file;
    const struct block *blocks;
    struct block copy; /* of one block's state, with slots for every signal */
    int64_t half_cycles;
    char *digits; /* of each router's signals as they were last dumped, the highest first */
    int count;
    struct shown_router shown[];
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

/* A signal's identifier is its number, counted through all routers. */
static void write_scope(const struct program *program, const char *scope, int *number, FILE *file)
{
    fprintf(file, "$scope module %s $end\n", *scope ? scope : "torus_node");
    const char *before = "";
    FOR_EACH (const struct signal_name, signal, program->signals) {
        const char *name = program_text(program, signal->name);
        fprintf(file, "$var wire %u %d %s", signal->width, (*number)++,
                change_scopes(before, name, file));
        if (signal->width > 1)
            fprintf(file, " [%u:0]", signal->width - 1);
        fputs(" $end\n", file);
        before = name;
    }
    change_scopes(before, "", file);
    fputs("$upscope $end\n", file);
}

struct waveform *waveform_open(const char *path, const struct block *blocks,
                               const struct shown_router *shown, int count, int64_t cycle)
{
    const struct program *program = blocks->program;
    struct waveform *waveform = malloc(sizeof *waveform + (size_t)count * sizeof *shown);
    if (!waveform)
        return NULL;
    *waveform =
        (struct waveform){fopen(path, "we"),
                          blocks,
                          *blocks,
                          2 * cycle,
                          calloc((size_t)count, ITEM_COUNT(uint32_t, program->signal_slots)),
                          count};
    size_t slot_bytes = (size_t)blocks->kernel->lanes / 8; /* the first block is the widest */
    waveform->copy.slots =
        aligned_alloc(slot_bytes, program_sizes(program)->waveform_slots * slot_bytes);
    if (!waveform->file || !waveform->digits || !waveform->copy.slots) {
        waveform_close(waveform);
        return NULL;
    }
    memcpy(waveform->shown, shown, (size_t)count * sizeof *shown);
    fputs("$timescale 1ns $end\n", waveform->file);
    for (int at = 0, number = 0; at < count; at++)
        write_scope(program, shown[at].scope, &number, waveform->file);
    fputs("$enddefinitions $end\n", waveform->file);
    waveform_dump(waveform);
    return waveform;
}

static void evaluate_signals(struct waveform *waveform, const struct block *block)
{
    uint64_t *slots = waveform->copy.slots;
    memcpy(slots, block->slots,
           program_sizes(block->program)->state_slots * (size_t)block->kernel->lanes / 8);
    waveform->copy = *block;
    waveform->copy.slots = slots;
    block_fill(&waveform->copy, SLOT_CLOCK, waveform->half_cycles % 2 == 0);
    block->kernel->evaluate(&block->program->waveform, slots);
}

static void dump_router(struct waveform *waveform, size_t index, int lane)
{
    const struct block *block = &waveform->copy;
    const struct program *program = block->program;
    const uint32_t *slot = ITEMS(const uint32_t, program->signal_slots);
    char *digits = waveform->digits + index * ITEM_COUNT(uint32_t, program->signal_slots);
    size_t number = index * ITEM_COUNT(struct signal_name, program->signals);
    FOR_EACH (const struct signal_name, signal, program->signals) {
        bool has_changed = false;
        for (uint32_t at = signal->width; at-- > 0; slot++) {
            char digit = "01x"[*slot == SLOT_UNUSED ? 2 : block_bit(block, *slot, lane)];
            has_changed |= digits[at] != digit;
            digits[at] = digit;
        }
        if (has_changed)
            fprintf(waveform->file, signal->width > 1 ? "b%.*s %zu\n" : "%.*s%zu\n",
                    (int)signal->width, digits, number);
        digits += signal->width;
        number++;
    }
}

void waveform_dump(struct waveform *waveform)
{
    fprintf(waveform->file, "#%" PRId64 "\n", HALF_CYCLE_NS * waveform->half_cycles);
    int full = waveform->blocks->routers;
    for (int at = 0; at < waveform->count; at++) {
        int router = waveform->shown[at].router;
        if (at == 0 || router / full != waveform->shown[at - 1].router / full)
            evaluate_signals(waveform, &waveform->blocks[router / full]);
        dump_router(waveform, (size_t)at, router % full);
    }
    waveform->half_cycles++;
}

bool waveform_close(struct waveform *waveform)
{
    if (!waveform)
        return false;
    bool is_written = waveform->file && !ferror(waveform->file);
    if (waveform->file && fclose(waveform->file) != 0)
        is_written = false;
    free(waveform->copy.slots);
    free(waveform->digits);
    free(waveform);
    return is_written;
}
