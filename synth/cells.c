#include "synth/cells.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GATE(pattern, truth, ...)                                                                  \
    .name = {pattern}, .kind = CELL_GATE, .inputs = {__VA_ARGS__}, .outputs = {{"Y", (truth)}}
#define FLIP_FLOP(pattern) .name = {pattern}, .kind = CELL_FLIP_FLOP, .outputs = {{"Q", TRUTH_A}}
#define CARRY ((TRUTH_A & TRUTH_B) | ((TRUTH_A | TRUTH_B) & TRUTH_C))

/* Their names are patterns, and the first that fits counts. */
static const struct cell_type built_in[] = {
    {GATE("$_AND_", (TRUTH_A & TRUTH_B), "A", "B")},
    {GATE("$_OR_", TRUTH_A | TRUTH_B, "A", "B")},
    {GATE("$_MUX_", (TRUTH_A & ~TRUTH_C) | (TRUTH_B & TRUTH_C), "A", "B", "S")},
    {GATE("$_BUF_", TRUTH_A, "A")},
    {GATE("$_NOT_", ~TRUTH_A, "A")},
    {GATE("$_XOR_", TRUTH_A ^ TRUTH_B, "A", "B")},
    {GATE("$_XNOR_", ~(TRUTH_A ^ TRUTH_B), "A", "B")},
    {GATE("$_NAND_", ~(TRUTH_A &TRUTH_B), "A", "B")},
    {GATE("$_NOR_", ~(TRUTH_A | TRUTH_B), "A", "B")},
    {GATE("$_ANDNOT_", TRUTH_A & ~TRUTH_B, "A", "B")},
    {GATE("$_ORNOT_", TRUTH_A | ~TRUTH_B, "A", "B")},
    {FLIP_FLOP("$_*DFF*")},

    {.name = "LUT[1-6]", .kind = CELL_LUT, .luts = 1},
    {.name = "INV", .kind = CELL_GATE, .inputs = {"I"}, .outputs = {{"O", ~TRUTH_A}}, .luts = 1},
    {FLIP_FLOP("FD?E*")},
    {.name = "CARRY4", .kind = CELL_BLOCK},
    {.name = "DSP48*", .kind = CELL_BLOCK},
    {.name = "RAMB18*", .kind = CELL_BLOCK, .block_rams = 1},
    {.name = "RAMB36*", .kind = CELL_BLOCK, .block_rams = 2},

    {.name = "CCU2C", .kind = CELL_BLOCK, .luts = 2},
    {FLIP_FLOP("TRELLIS_FF")},
    {.name = "MULT18X18D", .kind = CELL_BLOCK},
    {.name = "*DP*16KD", .kind = CELL_BLOCK, .block_rams = 1},

    {.name = "SB_LUT4", .kind = CELL_LUT, .luts = 1},
    {.name = "SB_CARRY",
     .kind = CELL_GATE,
     .inputs = {"I0", "I1", "CI"},
     .outputs = {{"CO", CARRY}}},
    {.name = "$__ICE40_CARRY_WRAPPER",
     .kind = CELL_GATE,
     .inputs = {"A", "B", "CI"},
     .outputs = {{"O", TRUTH_A ^ TRUTH_B ^ TRUTH_C}, {"CO", CARRY}}},
    {FLIP_FLOP("SB_DFF*")},
    {.name = "SB_RAM40_4K*", .kind = CELL_BLOCK, .block_rams = 1},

    {.name = "*", .kind = CELL_UNKNOWN},
};

int cell_type_order(const void *left, const void *right)
{
    return strcmp(((const struct cell_type *)left)->name, ((const struct cell_type *)right)->name);
}

static int name_order(const void *name, const void *type)
{
    return strcmp(name, ((const struct cell_type *)type)->name);
}

const struct cell_type *cell_type_find(const struct library *library, const char *name)
{
    const struct cell_type *type =
        library->count ? bsearch(name, library->types, library->count, sizeof *type, name_order)
                       : NULL;
    if (type)
        return type;
    for (type = built_in; fnmatch(type->name, name, 0) != 0;)
        type++;
    return type;
}

int cell_type_inputs(const struct cell_type *type)
{
    int count = 0;
    while (count < MAX_GATE_INPUTS && type->inputs[count][0])
        count++;
    return count;
}

const struct cell_type *library_smallest(const struct library *library, int inputs, uint64_t truth)
{
    const struct cell_type *smallest = NULL;
    for (size_t at = 0; at < library->count; at++) {
        const struct cell_type *type = &library->types[at];
        if (type->kind == CELL_GATE && cell_type_inputs(type) == inputs && type->area > 0 &&
            type->outputs[0].truth == truth && !type->outputs[1].pin[0] &&
            (!smallest || type->area < smallest->area))
            smallest = type;
    }
    return smallest;
}

const struct cell_type *library_flip_flop(const struct library *library)
{
    const struct cell_type *smallest = NULL;
    for (size_t at = 0; at < library->count; at++) {
        const struct cell_type *type = &library->types[at];
        if (type->kind == CELL_FLIP_FLOP &&
            (!smallest || smallest->area <= 0 || (type->area > 0 && type->area < smallest->area)))
            smallest = type;
    }
    return smallest;
}
