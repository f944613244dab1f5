#include "model/common/places.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "util/fail.h"

bool scan_place(const char **text, struct place *place)
{
    *place = (struct place){0};
    bool bracket = **text == '(';
    *text += bracket;
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        char *end;
        long coordinate = strtol(*text, &end, 10);
        if (end == *text || coordinate < -INT16_MAX || coordinate > INT16_MAX)
            return false;
        place->at[dimension] = (int)coordinate;
        *text = end + strspn(end, " ");
        if (**text != ',')
            return !bracket || *(*text)++ == ')';
        ++*text;
    }
    return false;
}

bool parse_place(const char *text, struct place *place)
{
    return scan_place(&text, place) && !*text;
}

bool place_is_inside(const struct geometry *geometry, struct place place)
{
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        if (place.at[dimension] < 0 || place.at[dimension] >= geometry->size[dimension])
            return false;
    return true;
}

torus_status node_check_number(const struct geometry *geometry, uint32_t node)
{
    int nodes = geometry_nodes(geometry);
    if (node < (uint32_t)nodes)
        return TORUS_OK;
    return failure(TORUS_BAD_INPUT,
                   "there is no node %" PRIu32 "\n  The nodes of dims = %s are 0 to %d.", node,
                   geometry_label(geometry).text, nodes - 1);
}

json_t *place_to_json(struct place place)
{
    return json_pack("[iii]", place.at[0], place.at[1], place.at[2]);
}
