/* A RAM is one macro, or is cut in two: into bits that lie side by side, or into banks of words
 * with a multiplexer behind them. Dynamic programming finds the cuts of least area. */
#include <math.h>
#include <sys/param.h>

#include "synth/ram_cost.h"
#include "util/fail.h"

/* In NAND2 gates and in gate delays. A bank's logic decodes its two enables, and holds the
 * multiplexer's select beside a flip-flop. */
static const double MULTIPLEXER_AREA = 3;
static const double BANK_LOGIC_AREA = 6;
static const double MULTIPLEXER_DELAY = 1.5;
static const double DECODER_DELAY = 1;

enum cut { NO_CUT, SIDE_BY_SIDE, BANKS };

/* The best way to build a part. Its first piece is as wide, or as deep, as the macro. */
struct choice {
    double area;
    enum cut cut;
    int macro;
    int banks;
    int copies; /* of this part in the whole RAM */
};

/* A part's depth is in units that divide every macro's. */
struct search {
    const struct macros *macros;
    int unit;
    struct ram_shape whole;
    double multiplexer_area, bank_area;
    struct choice *choices;
};

static struct choice *choice_for(const struct search *search, struct ram_shape part)
{
    return &search->choices[(size_t)(part.depth - 1) * (size_t)search->whole.width +
                            (size_t)(part.width - 1)];
}

static struct ram_shape macro_shape(const struct search *search, int macro)
{
    const struct macro *own = &search->macros->list[macro];
    return (struct ram_shape){own->depth / search->unit, own->width};
}

static void find_pieces(const struct search *search, struct ram_shape part, struct choice choice,
                        struct choice *pieces[2])
{
    struct ram_shape first = part;
    struct ram_shape macro = macro_shape(search, choice.macro);
    if (choice.cut == BANKS)
        part.depth -= first.depth = macro.depth;
    else
        part.width -= first.width = macro.width;
    pieces[0] = choice_for(search, first);
    pieces[1] = choice_for(search, part);
}

static void consider(const struct search *search, struct ram_shape part, int macro, enum cut cut)
{
    struct choice choice = {search->macros->list[macro].area, cut, macro, 1, 0};
    if (cut != NO_CUT) {
        struct choice *pieces[2];
        find_pieces(search, part, choice, pieces);
        choice.area = pieces[0]->area + pieces[1]->area;
        choice.banks = MAX(pieces[0]->banks, pieces[1]->banks);
        if (cut == BANKS) {
            choice.area += search->bank_area + part.width * search->multiplexer_area;
            choice.banks = pieces[0]->banks + pieces[1]->banks;
        }
    }
    struct choice *best = choice_for(search, part);
    if (best->banks == 0 || choice.area < best->area)
        *best = choice;
}

static void choose(const struct search *search, struct ram_shape part)
{
    for (int macro = 0; macro < search->macros->count; macro++) {
        struct ram_shape tile = macro_shape(search, macro);
        if (tile.width < part.width)
            consider(search, part, macro, SIDE_BY_SIDE);
        if (tile.depth < part.depth)
            consider(search, part, macro, BANKS);
        if (tile.width >= part.width && tile.depth >= part.depth)
            consider(search, part, macro, NO_CUT);
    }
}

/* From the whole down, since a part's pieces are smaller than it. */
static void count_uses(const struct search *search, int *uses)
{
    choice_for(search, search->whole)->copies = 1;
    for (struct ram_shape part = search->whole; part.depth > 0; part.depth--)
        for (part.width = search->whole.width; part.width > 0; part.width--) {
            struct choice choice = *choice_for(search, part);
            if (choice.cut == NO_CUT) {
                uses[choice.macro] += choice.copies;
                continue;
            }
            struct choice *pieces[2];
            find_pieces(search, part, choice, pieces);
            pieces[0]->copies += choice.copies;
            pieces[1]->copies += choice.copies;
        }
}

/* The upper address bits choose the bank, so they reach the macros through their enables. */
static void add_bank_delays(struct ram_timing *timing, int banks, double gate_delay)
{
    for (int point = 0; point < TABLE_POINTS; point++) {
        for (int edge = 0; edge < CLOCK_EDGES; edge++)
            timing->access[edge][point] += ceil(log2(banks)) * MULTIPLEXER_DELAY * gate_delay;
        timing->setup[RAM_ENABLE][point] += DECODER_DELAY * gate_delay;
        timing->setup[RAM_ADDRESS][point] =
            fmax(timing->setup[RAM_ADDRESS][point], timing->setup[RAM_ENABLE][point]);
    }
}

static struct ram_timing time_tiles(const struct macros *macros, const int *uses, int banks,
                                    double gate_delay)
{
    struct ram_timing timing = {0};
    int tiles = 0;
    for (int macro = 0; macro < macros->count; macro++) {
        if (uses[macro] > 0 && tiles == 0)
            timing = macros->list[macro].timing;
        else if (uses[macro] > 0)
            ram_timing_merge(&timing, &macros->list[macro].timing);
        tiles += uses[macro];
    }
    for (int input = 0; input < RAM_INPUTS; input++)
        timing.input_load_pf[input] *= input == RAM_DATA ? banks : tiles;
    if (banks > 1)
        add_bank_delays(&timing, banks, gate_delay);
    return timing;
}

static int common_depth(const struct macros *macros)
{
    int divisor = macros->list[0].depth;
    for (int macro = 1; macro < macros->count; macro++)
        for (int other = macros->list[macro].depth; other > 0;) {
            int remainder = divisor % other;
            divisor = other;
            other = remainder;
        }
    return divisor;
}

torus_status ram_of_macros(struct ram_shape shape, const struct library *library,
                           const struct macros *macros, struct ram_cost *cost, int *uses)
{
    double nand = library_nand(library)->area;
    struct search search = {.macros = macros,
                            .unit = common_depth(macros),
                            .multiplexer_area = MULTIPLEXER_AREA * nand,
                            .bank_area = library_flip_flop(library)->area + BANK_LOGIC_AREA * nand};
    search.whole = (struct ram_shape){(shape.depth - 1) / search.unit + 1, shape.width};
    ALLOCATE(search.choices, (size_t)search.whole.depth * (size_t)search.whole.width);
    for (int depth = 1; depth <= search.whole.depth; depth++)
        for (int width = 1; width <= search.whole.width; width++)
            choose(&search, (struct ram_shape){depth, width});
    count_uses(&search, uses);
    const struct choice *best = choice_for(&search, search.whole);
    *cost = (struct ram_cost){best->area,
                              time_tiles(macros, uses, best->banks, library->gate_delay_ns)};
    free(search.choices);
    return TORUS_OK;
}
