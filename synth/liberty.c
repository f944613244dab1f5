#include "synth/liberty.h"

#include <math.h>
#include <stdlib.h>

#include "synth/liberty_table.h"
#include "util/fail.h"

#define LIST_SEPARATORS ", \t\r\n\\"

/* liberty_function recurses into brackets. */
enum { MAX_FUNCTION_BYTES = 512 };

/* No attribute marks a probe point, such as sky130's: to Liberty it is a buffer. */
bool liberty_cell_is_usable(const struct statement *cell)
{
    static const char *const flags[] = {"dont_use",  "is_isolation_cell", "is_level_shifter",
                                        "always_on", "pad_cell",          "is_macro_cell"};
    static const char *const roles[] = {"switch_cell_type", "retention_cell",
                                        "clock_gating_integrated_cell"};
    for (size_t at = 0; at < sizeof flags / sizeof *flags; at++)
        if (group_find(cell, flags[at], "true"))
            return false;
    for (size_t at = 0; at < sizeof roles / sizeof *roles; at++)
        if (group_find(cell, roles[at], NULL))
            return false;
    FOR_EACH_MEMBER (supply, cell, "pg_pin") {
        if (group_find(supply, "pg_type", "backup_power"))
            return false;
    }
    return !strcasestr(cell->value, "probe");
}

/* Copies the first name of a list such as "IQ, IQN", and gives the rest. */
static const char *take_name(const char *list, char name[PIN_NAME_BYTES])
{
    size_t length = strcspn(list, LIST_SEPARATORS);
    snprintf(name, PIN_NAME_BYTES, "%.*s", length < PIN_NAME_BYTES ? (int)length : PIN_NAME_BYTES,
             list);
    return list + length + strspn(list + length, LIST_SEPARATORS);
}

static void read_inputs(const struct statement *cell, struct cell_type *type)
{
    int count = 0;
    FOR_EACH_MEMBER (pin, cell, "pin") {
        if (group_find(pin, "three_state", NULL))
            type->kind = CELL_BLOCK;
        const char *names = group_find(pin, "direction", "input") ? pin->value : "";
        while (*names && count < MAX_GATE_INPUTS)
            names = take_name(names, type->inputs[count++]);
        if (*names && type->kind == CELL_GATE)
            type->kind = CELL_BLOCK;
    }
}

static void read_outputs(const struct statement *cell, const struct variable *variables,
                         struct cell_type *type)
{
    int count = 0;
    FOR_EACH_MEMBER (pin, cell, "pin") {
        if (!group_find(pin, "direction", "output") || count == MAX_GATE_OUTPUTS)
            continue;
        const char *function = group_text(pin, "function");
        take_name(pin->value, type->outputs[count].pin);
        type->outputs[count++].truth =
            strlen(function) < MAX_FUNCTION_BYTES ? liberty_function(function, variables) : 0;
    }
}

static void read_cell(const struct statement *cell, struct cell_type *type)
{
    const struct statement *flip_flop = group_find(cell, "ff", NULL);
    *type = (struct cell_type){.kind = flip_flop ? CELL_FLIP_FLOP : CELL_GATE,
                               .area = group_number(cell, "area")};
    snprintf(type->name, CELL_NAME_BYTES, "%.*s", CELL_NAME_BYTES - 1, cell->value);
    read_inputs(cell, type);

    struct variable variables[MAX_GATE_INPUTS + 1] = {0};
    char state[2][PIN_NAME_BYTES];
    if (flip_flop) {
        take_name(take_name(flip_flop->value, state[0]), state[1]);
        variables[0] = (struct variable){state[0], TRUTH_A};
        variables[1] = (struct variable){state[1], ~TRUTH_A};
    }
    for (int at = 0; type->kind == CELL_GATE && at < cell_type_inputs(type); at++)
        variables[at] =
            (struct variable){type->inputs[at], ~(UINT64_MAX / ((1ULL << (1 << at)) + 1))};
    read_outputs(cell, variables, type);
}

/* The first of the files that has a cell of this name, or NULL. */
static const struct liberty *file_with_cell(const struct liberty *files, int count,
                                            const char *name)
{
    for (const struct liberty *file = files; file < files + count; file++)
        if (group_find(file->library, "cell", name))
            return file;
    return NULL;
}

static torus_status add_file(const struct liberty *files, int index, struct library *library)
{
    const struct liberty *file = &files[index];
    if (fabs(liberty_time_unit(file) / liberty_time_unit(files) - 1) > 1e-6 ||
        fabs(liberty_load_unit(file) / liberty_load_unit(files) - 1) > 1e-6)
        return failure(TORUS_BAD_INPUT,
                       "%s:%d: its units of time and capacitance are not those of %s\n"
                       "  Give --liberty the files of one library.",
                       file->path, file->library->line, files->path);
    FOR_EACH_MEMBER (cell, file->library, "cell") {
        const struct liberty *earlier = file_with_cell(files, index, cell->value);
        if (earlier)
            return failure(TORUS_BAD_INPUT,
                           "%s:%d: the cell %s is in %s too\n"
                           "  Give --liberty each file once, and those of one corner only.",
                           file->path, cell->line, cell->value, earlier->path);
        if (!liberty_cell_is_usable(cell))
            continue;
        struct cell_type *grown = reallocarray(library->types, library->count + 1, sizeof *grown);
        if (!grown)
            return out_of_memory();
        library->types = grown;
        read_cell(cell, &library->types[library->count++]);
    }
    return TORUS_OK;
}

static double mean_of_edges(const struct liberty *file, const struct statement *timing,
                            const char *rise, const char *fall, struct table_point point)
{
    return (liberty_look_up(file, timing, rise, point) +
            liberty_look_up(file, timing, fall, point)) /
           2;
}

/* In a chain of such gates the slew settles after a few stages. */
static void measure_gate(const struct liberty *file, const struct cell_type *nand,
                         struct library *library)
{
    enum { FANOUT = 4, STAGES = 8 };
    const struct statement *cell = group_find(file->library, "cell", nand->name);
    const struct statement *timing =
        group_find(group_find(cell, "pin", nand->outputs[0].pin), "timing", NULL);
    FOR_EACH_MEMBER (pin, cell, "pin") {
        if (group_find(pin, "direction", "input") && library->gate_load_pf == 0)
            library->gate_load_pf = liberty_pin_load(file, pin);
    }
    struct table_point point = {.load = FANOUT * library->gate_load_pf};
    for (int stage = 0; stage < STAGES; stage++)
        point.related_slew =
            fmax(0, mean_of_edges(file, timing, "rise_transition", "fall_transition", point));
    library->gate_delay_ns = mean_of_edges(file, timing, "cell_rise", "cell_fall", point);
}

/* What the library lacks of the cells that every design needs, or NULL. */
static const char *missing_cell(const struct library *library)
{
    if (!library_flip_flop(library))
        return "flip-flop";
    if (!library_smallest(library, 1, ~TRUTH_A))
        return "inverter with an area";
    if (!library_smallest(library, 1, TRUTH_A))
        return "buffer with an area";
    if (!library_nand(library))
        return "two-input NAND gate with an area";
    return library->gate_delay_ns > 0 ? NULL : "delay tables for its smallest two-input NAND gate";
}

torus_status liberty_read_cells(const struct liberty *files, int count, struct library *library)
{
    *library = (struct library){.has_wire_load = *group_text(files->library, "default_wire_load")};
    for (int at = 0; at < count; at++)
        TRY(add_file(files, at, library));
    if (library->count > 0)
        qsort(library->types, library->count, sizeof *library->types, cell_type_order);
    const struct cell_type *nand = library_nand(library);
    const struct liberty *file = nand ? file_with_cell(files, count, nand->name) : NULL;
    if (file)
        measure_gate(file, nand, library);
    if (missing_cell(library))
        return failure(TORUS_BAD_INPUT,
                       "%s%s no %s\n"
                       "  A library needs a flip-flop, an inverter, a buffer and gates, not marked "
                       "dont_use.\n  If it comes in several files, repeat --liberty for each.",
                       files->path, count > 1 ? " and the other files have" : " has",
                       missing_cell(library));
    return TORUS_OK;
}
