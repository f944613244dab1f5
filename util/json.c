#include "util/json.h"

#include <stdlib.h>

bool is_utf8(const char *text)
{
    json_auto_t *value = json_string(text);
    return value;
}

json_t *text_to_json(const char *text)
{
    char *copy = text ? strdup(text) : NULL;
    if (copy && !is_utf8(copy))
        for (char *at = copy; *at; at++)
            *at = (char)(*at & 0x80 ? '?' : *at);
    json_t *value = json_string(copy);
    free(copy);
    return value;
}
