#include "tests/deadlock/table.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "torus/torus.h"

enum { FIRST_SLOTS = 64, MAX_GIB = 3 };

static void *or_exit(void *memory)
{
    if (!memory)
        errx(TORUS_SYSTEM, "out of memory");
    return memory;
}

void *zeroed(size_t count, size_t size)
{
    return or_exit(calloc(count, size));
}

static uint32_t *slot_of(const struct table *table, const void *key)
{
    for (size_t probe = XXH3_64bits(key, table->key_bytes);; probe++) {
        uint32_t *slot = &table->slots[probe & (table->slot_count - 1)];
        if (!*slot || memcmp(table_row(table, *slot - 1), key, table->key_bytes) == 0)
            return slot;
    }
}

static void grow(struct table *table)
{
    table->slot_count = table->slot_count ? 2 * table->slot_count : FIRST_SLOTS;
    size_t bytes = table->slot_count / 2 * table->row_bytes;
    if (bytes > (size_t)MAX_GIB << 30)
        errx(TORUS_SYSTEM, "the search is too large for %d GiB, and has no verdict", MAX_GIB);
    table->rows = or_exit(realloc(table->rows, bytes));
    free(table->slots);
    table->slots = zeroed(table->slot_count, sizeof *table->slots);
    for (uint32_t number = 0; number < table->count; number++)
        *slot_of(table, table_row(table, number)) = number + 1;
}

uint32_t table_add(struct table *table, const void *row)
{
    if (table->count == table->slot_count / 2)
        grow(table);
    uint32_t *slot = slot_of(table, row);
    if (!*slot) {
        memcpy(table_row(table, table->count), row, table->row_bytes);
        *slot = ++table->count;
    }
    return *slot - 1;
}

void table_free(struct table *table)
{
    free(table->rows);
    free(table->slots);
}
