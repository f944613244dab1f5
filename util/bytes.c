#include "util/bytes.h"

#include <stdlib.h>

enum { LEAST_ROOM = 1024 };

bool bytes_grow(struct bytes *bytes, size_t more)
{
    size_t room = 2 * bytes->size + more + LEAST_ROOM;
    uint8_t *data = realloc(bytes->data, room);
    if (!data) {
        bytes->incomplete = true;
        return false;
    }
    bytes->data = data;
    bytes->room = room;
    return true;
}

void bytes_release(struct bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct bytes){0};
}
