/* Each router has its own address, so a RAM is not a matter of vectors. Rows are transposed, and
 * then only the routers that use a port do any work. */
#include <sys/param.h>

#include "tb/lanes/block.h"
#include "util/bits.h"

static uint64_t low_bits(uint32_t count)
{
    return count < WORD_BITS ? bit(count) - 1 : UINT64_MAX;
}

static struct access *accesses_of(const struct block *block, uint32_t ram)
{
    return block->accesses + ram * (uint32_t)block->kernel->lanes;
}

/* All words are asked for before the first is used, so that the cache misses overlap. */
static uint32_t list_accesses(const struct block *block, struct ram ram, struct ram_port port,
                              struct access *accesses)
{
    const uint64_t *addresses = block->addresses + port.row * (uint32_t)block->kernel->lanes;
    const uint8_t *ram_words = block->ram_words;
    uint32_t ram_bytes = program_sizes(block->program)->ram_bytes;
    uint32_t words = slot_words(block);
    uint32_t count = 0;
    for (uint32_t word = 0; word < words; word++) {
        uint64_t enabled = block_slot(block, port.enable)[word] & block->occupied[word];
        while (enabled) {
            uint32_t lane = block->lane_of_bit[word * WORD_BITS + take_lowest(&enabled)];
            uint32_t index =
                (uint32_t)(addresses[lane] >> port.shift & low_bits(ram.address_bits)) -
                ram.first_address;
            uint32_t offset =
                lane * ram_bytes + ram.offset + MIN(index, ram.depth) * ram.word_bytes;
            __builtin_prefetch(ram_words + offset, 0, 0);
            accesses[count++] = (struct access){lane, offset};
        }
    }
    return count;
}

static void read_field(struct block *block, struct ram_field field)
{
    const uint8_t *ram_words = block->ram_words + field.byte;
    uint64_t *words = block->words;
    uint64_t mask = low_bits(field.bits) << field.shift;
    const struct access *access = accesses_of(block, field.ram);
    for (const struct access *end = access + block->access_counts[field.ram]; access < end;
         access++) {
        uint64_t stored;
        memcpy(&stored, ram_words + access->offset, sizeof stored);
        words[access->lane] ^= (words[access->lane] ^ stored << field.shift) & mask;
    }
}

static void write_field(struct block *block, struct ram_field field)
{
    uint8_t *ram_words = block->ram_words + field.byte;
    const uint64_t *words = block->words;
    uint64_t mask = low_bits(field.bits);
    const struct access *access = accesses_of(block, field.ram);
    for (const struct access *end = access + block->access_counts[field.ram]; access < end;
         access++) {
        uint64_t stored;
        memcpy(&stored, ram_words + access->offset, sizeof stored);
        stored ^= (stored ^ words[access->lane] >> field.shift) & mask;
        memcpy(ram_words + access->offset, &stored, sizeof stored);
    }
}

/* A row is passed over if no router uses any of its fields. */
static void clock_port(struct block *block, int port)
{
    const struct program *program = block->program;
    const struct ram *rams = ITEMS(const struct ram, program->rams);
    for (uint32_t ram = 0; ram < ITEM_COUNT(struct ram, program->rams); ram++)
        block->access_counts[ram] =
            list_accesses(block, rams[ram], rams[ram].ports[port], accesses_of(block, ram));

    const struct ram_data *data = &program->data[port];
    const struct ram_field *field = ITEMS(const struct ram_field, data->fields);
    const struct ram_field *end = field + ITEM_COUNT(struct ram_field, data->fields);
    for (uint32_t index = 0; field != end; index++) {
        const struct row *row = ITEMS(const struct row, data->rows) + index;
        bool is_used = false;
        for (; field != end && field->row == index; field++) {
            if (block->access_counts[field->ram] == 0)
                continue;
            if (port == RAM_WRITE && !is_used)
                block->kernel->to_words(row, block->slots, block->words);
            is_used = true;
            (port == RAM_READ ? read_field : write_field)(block, *field);
        }
        if (port == RAM_READ && is_used)
            block->kernel->to_slots(row, ITEMS(const struct row, program->read_enables) + index,
                                    block->words, block->slots);
    }
}

/* A word that is read as it is written gives its old value. */
void block_clock_rams(struct block *block)
{
    uint64_t *addresses = block->addresses;
    FOR_EACH (const struct row, row, block->program->address_rows) {
        block->kernel->to_words(row, block->slots, addresses);
        addresses += block->kernel->lanes;
    }
    clock_port(block, RAM_READ);
    clock_port(block, RAM_WRITE);
}
