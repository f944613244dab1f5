/* A set of rows, numbered in the order of their arrival. A row begins with its key, which must have
 * no padding. Here a lack of memory ends the program. */
#ifndef TORUS_TESTS_DEADLOCK_TABLE_H
#define TORUS_TESTS_DEADLOCK_TABLE_H

#include <stddef.h>
#include <stdint.h>

/* Start with the two sizes, and all else zero. */
struct table {
    size_t key_bytes, row_bytes;
    uint32_t count;
    char *rows;
    uint32_t *slots; /* a row's number + 1, or 0 */
    size_t slot_count;
};

/* The number of the row with this key; the first such row stays. Rows may move. */
uint32_t table_add(struct table *table, const void *row);

static inline void *table_row(const struct table *table, uint32_t number)
{
    return table->rows + number * table->row_bytes;
}

void table_free(struct table *table);

void *zeroed(size_t count, size_t size);

#endif
