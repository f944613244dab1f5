/* Bytes that grow at the end. */
#ifndef TORUS_UTIL_BYTES_H
#define TORUS_UTIL_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Starts as zeros. Once it could not grow it is `incomplete`, so a writer need not check. */
struct bytes {
    uint8_t *data;
    size_t size, room;
    bool incomplete;
};

bool bytes_grow(struct bytes *bytes, size_t more);
void bytes_release(struct bytes *bytes);

/* Gives `size` new bytes to fill in, or NULL without memory. */
static inline void *bytes_extend(struct bytes *bytes, size_t size)
{
    if (bytes->room - bytes->size <= size && !bytes_grow(bytes, size))
        return NULL;
    bytes->size += size;
    return bytes->data + bytes->size - size;
}

static inline void bytes_add(struct bytes *bytes, const void *data, size_t size)
{
    void *place = size > 0 ? bytes_extend(bytes, size) : NULL;
    if (place)
        memcpy(place, data, size);
}

/* For bytes that are a list of one type. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them
#define ITEMS(type, bytes) ((type *)(bytes).data)
#define ITEM_COUNT(type, bytes) ((uint32_t)((bytes).size / sizeof(type)))
#define FOR_EACH(type, item, bytes)                                                                \
    for (type *item = ITEMS(type, bytes);                                                          \
         item && item != ITEMS(type, bytes) + ITEM_COUNT(type, bytes); item++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
