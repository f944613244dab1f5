#include "synth/macros.h"

#include <ctype.h>
#include <math.h>

#include "synth/liberty_table.h"
#include "util/fail.h"
#include "util/tools.h"

#define READ "memory_read"
#define WRITE "memory_write"

enum { MAX_ADDRESS_BITS = 24, MAX_WORD_BITS = 1 << 16 };

/* A cell, and the data buses of the two ports that are used. */
struct reader {
    const struct liberty *liberty;
    const struct statement *cell, *write_data, *read_data;
    const char *read_clock;
    bool samples_on_falling_edge, has_unreadable_table;
    struct ram_timing timing; /* NAN where no arc has been seen */
};

static bool is_pin_or_bus(const struct statement *statement)
{
    return statement_is(statement, "pin") || statement_is(statement, "bus");
}

/* `access` is READ or WRITE. Gives "" if `bus` is no such port's data. */
static const char *address_of(const struct statement *bus, const char *access)
{
    return group_text(group_find(bus, access, NULL), "address");
}

static bool has_port(const struct statement *cell, const char *access, const char *address)
{
    for (const struct statement *bus = cell->members; bus; bus = bus->next)
        if (strcmp(address_of(bus, access), address) == 0)
            return true;
    return false;
}

/* A write port with no read data, beside a read/write port, is how a single-port macro shows its
 * self-test inputs. They replace the port's own, so the two do not work at once. */
static bool work_at_once(const struct statement *cell, const char *write, const char *read)
{
    return *write && *read && strcmp(write, read) != 0 &&
           (!has_port(cell, WRITE, read) || has_port(cell, READ, write));
}

static bool find_ports(struct reader *reader)
{
    const struct statement *cell = reader->cell;
    for (const struct statement *write = cell->members; write; write = write->next)
        for (const struct statement *read = cell->members; read; read = read->next)
            if (work_at_once(cell, address_of(write, WRITE), address_of(read, READ))) {
                reader->write_data = write;
                reader->read_data = read;
                return true;
            }
    return false;
}

/* Raises `table` to the arc's table `key`, if it has one. The clock is ideal, so has no slew. */
static void raise_table(struct reader *reader, const struct statement *arc, const char *key,
                        double table[TABLE_POINTS])
{
    for (int point = 0; point < TABLE_POINTS && group_find(arc, key, NULL); point++) {
        double time = liberty_look_up(reader->liberty, arc, key,
                                      (struct table_point){.constrained_slew = point_slew_ns(point),
                                                           .load = point_load_pf(point)});
        reader->has_unreadable_table |= isnan(time);
        table[point] = fmax(table[point], time);
    }
}

static bool arc_is(const struct statement *arc, const char *type)
{
    return group_find(arc, "timing_type", type);
}

static void read_output_arc(struct reader *reader, const struct statement *pin,
                            const struct statement *arc)
{
    (void)pin;
    if (!arc_is(arc, "rising_edge") && !arc_is(arc, "falling_edge"))
        return;
    struct ram_timing *timing = &reader->timing;
    enum clock_edge edge = arc_is(arc, "rising_edge") ? RISING_EDGE : FALLING_EDGE;
    if (!reader->read_clock)
        reader->read_clock = group_text(arc, "related_pin");
    raise_table(reader, arc, "cell_rise", timing->access[edge]);
    raise_table(reader, arc, "cell_fall", timing->access[edge]);
    raise_table(reader, arc, "rise_transition", timing->output_slew);
    raise_table(reader, arc, "fall_transition", timing->output_slew);
    timing->reads_on[edge] = !isnan(timing->access[edge][0]);
}

static bool is_used_clock(const struct reader *reader, const char *name)
{
    const struct statement *write = group_find(reader->write_data, WRITE, NULL);
    return strcmp(name, reader->read_clock) == 0 ||
           strcmp(name, group_text(write, "clocked_on")) == 0;
}

/* RAM_INPUTS for a bus that would be tied off, such as a write mask. */
static enum ram_input role_of(const struct reader *reader, const struct statement *pin)
{
    if (pin == reader->write_data)
        return RAM_DATA;
    if (strcmp(pin->value, address_of(reader->write_data, WRITE)) == 0 ||
        strcmp(pin->value, address_of(reader->read_data, READ)) == 0)
        return RAM_ADDRESS;
    return statement_is(pin, "pin") ? RAM_ENABLE : RAM_INPUTS;
}

static void read_input_arc(struct reader *reader, const struct statement *pin,
                           const struct statement *arc)
{
    struct ram_timing *timing = &reader->timing;
    if (arc_is(arc, "minimum_period") && is_used_clock(reader, pin->value)) {
        double periods[TABLE_POINTS] = {timing->min_period};
        raise_table(reader, arc, "rise_constraint", periods);
        raise_table(reader, arc, "fall_constraint", periods);
        timing->min_period = periods[0];
    }
    enum ram_input input = role_of(reader, pin);
    if (input == RAM_INPUTS ||
        (input == RAM_ENABLE && !is_used_clock(reader, group_text(arc, "related_pin"))))
        return;
    reader->samples_on_falling_edge |= arc_is(arc, "setup_falling");
    if (!arc_is(arc, "setup_rising"))
        return;
    raise_table(reader, arc, "rise_constraint", timing->setup[input]);
    raise_table(reader, arc, "fall_constraint", timing->setup[input]);
    timing->input_load_pf[input] =
        fmax(timing->input_load_pf[input], liberty_pin_load(reader->liberty, pin));
}

/* A bus has its arcs itself, or on its pins. */
static void read_arcs(struct reader *reader, const struct statement *pin,
                      void (*read_arc)(struct reader *, const struct statement *pin,
                                       const struct statement *arc))
{
    FOR_EACH_MEMBER (arc, pin, "timing")
        read_arc(reader, pin, arc);
    FOR_EACH_MEMBER (bit, pin, "pin")
        FOR_EACH_MEMBER (arc, bit, "timing")
            read_arc(reader, pin, arc);
}

static void read_inputs(struct reader *reader)
{
    for (const struct statement *pin = reader->cell->members; pin; pin = pin->next) {
        if (!is_pin_or_bus(pin))
            continue;
        read_arcs(reader, pin, read_input_arc);
        if (is_used_clock(reader, pin->value))
            reader->timing.min_period =
                fmax(reader->timing.min_period,
                     group_number(pin, "min_period") * liberty_time_unit(reader->liberty));
    }
}

/* Gives why the timing is of no use, or NULL. */
static const char *read_timing(struct reader *reader)
{
    struct ram_timing *timing = &reader->timing;
    for (int edge = 0; edge < CLOCK_EDGES; edge++)
        table_fill(timing->access[edge], NAN);
    for (int input = 0; input < RAM_INPUTS; input++)
        table_fill(timing->setup[input], NAN);
    read_arcs(reader, reader->read_data, read_output_arc);
    if (reader->read_clock)
        read_inputs(reader);
    if (reader->has_unreadable_table)
        return "has a timing table whose values do not fit its indices";
    if (!timing->reads_on[RISING_EDGE] && !timing->reads_on[FALLING_EDGE])
        return "has no delay from a clock edge to its read data";
    if (reader->samples_on_falling_edge)
        return "samples its inputs on the falling edge of its clock";
    for (int input = 0; input < RAM_INPUTS; input++)
        if (isnan(timing->setup[input][0]))
            table_fill(timing->setup[input], 0);
    return NULL;
}

/* Liberty gives only the width of the address. A macro with fewer words than that allows says so in
 * its name, as in ram_96x32 or ram_32x96. */
static int count_words(const char *name, int address_bits, int width)
{
    long most = 1L << address_bits;
    for (const char *at = name; *at; at++) {
        if (!isdigit((unsigned char)*at) || (at > name && isdigit((unsigned char)at[-1])))
            continue;
        char *end = NULL;
        long first = strtol(at, &end, 10);
        long second = tolower((unsigned char)*end) == 'x' ? strtol(end + 1, NULL, 10) : 0;
        long words = second == width ? first : first == width ? second : 0;
        if (words > most / 2 && words <= most)
            return (int)words;
    }
    return (int)most;
}

/* Gives why the cell cannot be used, or NULL. */
static const char *read_macro(struct reader *reader, struct macro *macro)
{
    const struct statement *cell = reader->cell;
    const struct statement *memory = group_find(cell, "memory", NULL);
    double address_bits = group_number(memory, "address_width");
    double width = group_number(memory, "word_width");
    if (address_bits < 1 || address_bits > MAX_ADDRESS_BITS || width < 1 || width > MAX_WORD_BITS)
        return "has no group `memory` with the address_width and word_width of a RAM";
    macro->width = (int)width;
    macro->depth = count_words(cell->value, (int)address_bits, macro->width);
    macro->area = group_number(cell, "area");
    if (macro->area <= 0)
        return "has no area";
    bool reads = false;
    bool writes = false;
    for (const struct statement *bus = cell->members; bus; bus = bus->next) {
        reads |= *address_of(bus, READ) != '\0';
        writes |= *address_of(bus, WRITE) != '\0';
    }
    if (!reads || !writes)
        return reads ? "has no write port: no bus has a group " WRITE " with an address"
                     : "has no read port: no bus has a group " READ " with an address";
    if (!find_ports(reader))
        return "has a single port, so cannot read one word while it writes another";
    const char *fault = read_timing(reader);
    macro->timing = reader->timing;
    return fault;
}

static torus_status add_cell(struct macros *macros, const struct liberty *liberty,
                             const struct statement *cell)
{
    struct macro macro = {0};
    for (size_t at = 0; cell->value[at] && at + 1 < sizeof macro.name; at++)
        macro.name[at] = isgraph((unsigned char)cell->value[at]) ? cell->value[at] : (char)'?';
    const char *fault = read_macro(&(struct reader){.liberty = liberty, .cell = cell}, &macro);
    if (fault)
        return failure(TORUS_BAD_INPUT,
                       "%s:%d: the macro %s %s\n"
                       "  The router's RAMs write and read at different addresses on each rising "
                       "clock edge.\n"
                       "  Give --ram-liberty two-port macros (1R1W, 1RW1R or 2RW), or leave it out "
                       "for an estimate.",
                       liberty->path, cell->line, macro.name, fault);
    for (int at = 0; at < macros->count; at++)
        if (strcmp(macros->list[at].name, macro.name) == 0)
            return failure(TORUS_BAD_INPUT,
                           "%s:%d: the macro %s is given twice\n"
                           "  Give --ram-liberty each file once, and those of one corner only.",
                           liberty->path, cell->line, macro.name);
    struct macro *grown = reallocarray(macros->list, (size_t)macros->count + 1, sizeof *grown);
    if (!grown)
        return out_of_memory();
    macros->list = grown;
    macros->list[macros->count++] = macro;
    return TORUS_OK;
}

torus_status macros_add(struct macros *macros, const struct liberty *liberty)
{
    if (!group_find(liberty->library, "cell", NULL))
        return failure(TORUS_BAD_INPUT,
                       "%s has no cell\n  Give --ram-liberty the Liberty file of a RAM macro.",
                       liberty->path);
    FOR_EACH_MEMBER (cell, liberty->library, "cell")
        TRY(add_cell(macros, liberty, cell));
    return TORUS_OK;
}

torus_status macros_read(struct macros *macros, const struct paths *files)
{
    for (int at = 0; at < files->count; at++) {
        char *text = NULL;
        if (file_read(paths_at(files, at), TORUS_BAD_INPUT, &text, NULL) != TORUS_OK)
            return failure(TORUS_BAD_INPUT,
                           "%s\n  Give --ram-liberty a macro's Liberty file, plain or gzipped.",
                           torus_last_error());
        macros->hash = hash_bytes(text, strlen(text), macros->hash);
        struct liberty liberty;
        torus_status status = liberty_parse(paths_at(files, at), text, &liberty);
        if (status == TORUS_OK)
            status = macros_add(macros, &liberty);
        liberty_release(&liberty);
        TRY(status);
    }
    return TORUS_OK;
}
