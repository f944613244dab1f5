#include "synth/lanes/ram_layout.h"

#include <sys/param.h>

#include "synth/lanes/memory.h"
#include "util/arena.h"

static const char *digits_of(const struct cell *cell, const char *parameter)
{
    const char *digits =
        json_string_value(json_object_get(json_object_get(cell->json, "parameters"), parameter));
    return digits ? digits : "";
}

static uint32_t parameter(const struct cell *cell, const char *name)
{
    return (uint32_t)strtoul(digits_of(cell, name), NULL, 2);
}

static bool is_undefined(const struct cell *cell, const char *name)
{
    return !strpbrk(digits_of(cell, name), "01");
}

static bool is_tied_low(const struct cell *cell, const char *pin)
{
    const char *constant = json_string_value(json_array_get(cell_pin(cell, pin), 0));
    return constant && *constant == '0';
}

/* One port of each kind on the rising edge, with no reset, no bypass and no initial contents, and
 * one enable for the whole word. */
static bool is_plain(const struct cell *cell)
{
    static const char *const ones[] = {"RD_PORTS", "RD_CLK_ENABLE", "RD_CLK_POLARITY",
                                       "WR_PORTS", "WR_CLK_ENABLE", "WR_CLK_POLARITY"};
    for (size_t at = 0; at < sizeof ones / sizeof *ones; at++)
        if (parameter(cell, ones[at]) != 1)
            return false;
    const json_t *enables = cell_pin(cell, "WR_EN");
    for (size_t at = 0; at < json_array_size(enables); at++)
        if (!json_equal(json_array_get(enables, at), json_array_get(enables, 0)))
            return false;
    return parameter(cell, "ABITS") <= 32 && parameter(cell, "RD_TRANSPARENCY_MASK") == 0 &&
           is_tied_low(cell, "RD_ARST") && is_tied_low(cell, "RD_SRST") &&
           is_undefined(cell, "INIT") && is_undefined(cell, "RD_INIT_VALUE");
}

bool has_only_plain_memories(const json_t *module)
{
    struct cell cell = {0};
    json_object_foreach(json_object_get(module, "cells"), cell.name, cell.json)
    {
        if (cell_pin(&cell, "RD_ARST") && !is_plain(&cell))
            return false;
    }
    return true;
}

/* Rows that are being filled, as a list of uint32_t. */
struct packer {
    struct bytes *rows;
    uint32_t padding;
};

static void end_row(struct packer packer)
{
    while (packer.rows->size % sizeof(struct row) != 0)
        NEW_ITEM(uint32_t, *packer.rows) = packer.padding;
}

/* Gives the number of their first bit, counted through all rows. */
static uint32_t append_to_row(struct packer packer, const uint32_t *values, uint32_t count)
{
    if (ITEM_COUNT(uint32_t, *packer.rows) % ROW_BITS + count > ROW_BITS)
        end_row(packer);
    for (uint32_t at = 0; at < count; at++)
        NEW_ITEM(uint32_t, *packer.rows) = values[at];
    return ITEM_COUNT(uint32_t, *packer.rows) - count;
}

/* RAMs often share an address or their write data, which are then transposed once. */
static uint32_t share_row(struct bytes *rows, const literal *values, uint32_t count)
{
    for (uint32_t first = 0; first + count <= ITEM_COUNT(literal, *rows); first++)
        if (first % ROW_BITS + count <= ROW_BITS &&
            memcmp(ITEMS(literal, *rows) + first, values, count * sizeof *values) == 0)
            return first;
    return append_to_row((struct packer){rows, LITERAL_FALSE}, values, count);
}

static struct ram_port lay_out_port(const struct logic *logic, const struct cell *cell,
                                    const char *enable, const char *address, struct bytes *rows)
{
    literal bits[ROW_BITS];
    uint32_t count = parameter(cell, "ABITS");
    for (uint32_t at = 0; at < count; at++)
        bits[at] = logic_at_pin(logic, cell, address, at);
    uint32_t first = share_row(rows, bits, count);
    return (struct ram_port){logic_at_pin(logic, cell, enable, 0), first / ROW_BITS,
                             first % ROW_BITS};
}

static void add_field(struct ram_data *data, struct ram_field field, uint32_t first_bit)
{
    field.row = first_bit / ROW_BITS;
    field.shift = first_bit % ROW_BITS;
    NEW_ITEM(struct ram_field, data->fields) = field;
}

static void lay_out_field(const struct logic *logic, const struct cell *cell,
                          struct ram_field field, struct program *program)
{
    uint32_t read_slots[ROW_BITS];
    literal enables[ROW_BITS];
    literal written[ROW_BITS];
    for (uint32_t at = 0; at < field.bits; at++) {
        read_slots[at] = literal_node(logic_at_pin(logic, cell, "RD_DATA", 8 * field.byte + at));
        enables[at] = logic_at_pin(logic, cell, "RD_EN", 0);
        written[at] = logic_at_pin(logic, cell, "WR_DATA", 8 * field.byte + at);
    }
    struct ram_data *read = &program->data[RAM_READ];
    struct ram_data *write = &program->data[RAM_WRITE];
    add_field(read, field,
              append_to_row((struct packer){&read->rows, SLOT_UNUSED}, read_slots, field.bits));
    append_to_row((struct packer){&program->read_enables, LITERAL_FALSE}, enables, field.bits);
    add_field(write, field, share_row(&write->rows, written, field.bits));
}

static int row_order(const void *left, const void *right)
{
    return (int)((const struct ram_field *)left)->row - (int)((const struct ram_field *)right)->row;
}

/* A RAM that lacks some addresses has a spare word at its end for them. */
uint32_t lay_out_rams(const struct logic *logic, struct program *program)
{
    uint32_t bytes = 0;
    FOR_EACH (const struct cell, cell, logic->memories) {
        uint32_t width = parameter(cell, "WIDTH");
        struct ram ram = {.address_bits = parameter(cell, "ABITS"),
                          .first_address = parameter(cell, "OFFSET"),
                          .depth = parameter(cell, "SIZE"),
                          .word_bytes = howmany(width, 8)};
        ram.offset = roundup(bytes, MIN(ram.word_bytes & -ram.word_bytes, CACHE_LINE));
        bool has_gaps = ram.first_address > 0 || ram.depth < UINT64_C(1) << ram.address_bits;
        bytes = ram.offset + (ram.depth + has_gaps) * ram.word_bytes;
        ram.ports[RAM_READ] = lay_out_port(logic, cell, "RD_EN", "RD_ADDR", &program->address_rows);
        ram.ports[RAM_WRITE] =
            lay_out_port(logic, cell, "WR_EN", "WR_ADDR", &program->address_rows);
        for (uint32_t first = 0; first < width; first += ROW_BITS)
            lay_out_field(logic, cell,
                          (struct ram_field){.ram = ITEM_COUNT(struct ram, program->rams),
                                             .byte = first / 8,
                                             .bits = MIN(width - first, ROW_BITS)},
                          program);
        NEW_ITEM(struct ram, program->rams) = ram;
    }
    end_row((struct packer){&program->address_rows, LITERAL_FALSE});
    end_row((struct packer){&program->read_enables, LITERAL_FALSE});
    end_row((struct packer){&program->data[RAM_READ].rows, SLOT_UNUSED});
    end_row((struct packer){&program->data[RAM_WRITE].rows, LITERAL_FALSE});
    struct bytes *writes = &program->data[RAM_WRITE].fields;
    if (writes->data)
        qsort(writes->data, ITEM_COUNT(struct ram_field, *writes), sizeof(struct ram_field),
              row_order);
    return roundup(bytes + ROW_BITS / 8, (uint32_t)CACHE_LINE);
}
