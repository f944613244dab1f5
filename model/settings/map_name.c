/* What the setting `map` says. */
#include <ctype.h>

#include "model/settings/table.h"
#include "util/words.h"

/* Axes that are left out follow in their usual order. */
static bool parse_axes(const char *text, int axes[MAP_AXIS_COUNT])
{
    static const char letters[] = "xyzt";
    unsigned named = 0;
    int count = 0;
    for (; *text; text++) {
        int axis = (int)(strchrnul(letters, tolower((unsigned char)*text)) - letters);
        if (axis == MAP_AXIS_COUNT || named >> axis & 1)
            return false;
        named |= 1U << axis;
        axes[count++] = axis;
    }
    for (int axis = 0; axis < MAP_AXIS_COUNT; axis++)
        if (!(named >> axis & 1))
            axes[count++] = axis;
    return true;
}

struct map_name map_name_parse(const char *text)
{
    struct map_name name = {MAP_FILE, {0, 1, 2, AXIS_T}};
    if (same_name(text, "random"))
        name.kind = MAP_RANDOM;
    else if (same_name(text, "gray"))
        name.kind = MAP_GRAY;
    else if (parse_axes(text, name.axes))
        name.kind = MAP_AXES;
    return name;
}
