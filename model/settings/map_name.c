/* What the setting `map` says. */
#include <ctype.h>

#include "model/settings/table.h"
#include "util/words.h"

/* Axes that are left out follow in their usual order. BlueGene's names end in a T. */
static bool parse_axes(const char *text, int axes[DIMENSIONS])
{
    unsigned named = 0;
    int count = 0;
    for (; *text && !(count == DIMENSIONS && same_name(text, "t")); text++) {
        int axis = tolower((unsigned char)*text) - 'x';
        if (axis < 0 || axis >= DIMENSIONS || named >> axis & 1)
            return false;
        named |= 1U << axis;
        axes[count++] = axis;
    }
    for (int axis = 0; axis < DIMENSIONS; axis++)
        if (!(named >> axis & 1))
            axes[count++] = axis;
    return true;
}

struct map_name map_name_parse(const char *text)
{
    struct map_name name = {MAP_FILE, {0, 1, 2}};
    if (same_name(text, "random"))
        name.kind = MAP_RANDOM;
    else if (same_name(text, "gray"))
        name.kind = MAP_GRAY;
    else if (parse_axes(text, name.axes))
        name.kind = MAP_AXES;
    return name;
}
