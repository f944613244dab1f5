#include "synth/liberty_table.h"

#include <math.h>
#include <stdlib.h>

#define SEPARATORS ", \t\r\n\\"

enum { MAX_INDEX = 64, MAX_VALUES = MAX_INDEX * MAX_INDEX };

/* Where a point lies on one axis: `share` of the way from the entry `low` to `high`. */
struct place {
    size_t entries, low, high;
    double share;
};

/* Reads "100ps" or "1, ff" as a multiple of the unit with the metric prefix `base`. */
static double read_unit(const char *text, char base)
{
    static const char prefixes[] = "fpnum";
    char *end = NULL;
    double multiple = strtod(text, &end);
    end += strspn(end, SEPARATORS);
    const char *prefix = *end ? strchr(prefixes, *end | ('a' - 'A')) : NULL;
    if (!prefix || !isfinite(multiple) || multiple <= 0)
        return 1;
    return multiple * pow(1000, (double)(prefix - strchr(prefixes, base)));
}

double liberty_time_unit(const struct liberty *liberty)
{
    return read_unit(group_text(liberty->library, "time_unit"), 'n');
}

double liberty_load_unit(const struct liberty *liberty)
{
    return read_unit(group_text(liberty->library, "capacitive_load_unit"), 'p');
}

double liberty_pin_load(const struct liberty *liberty, const struct statement *pin)
{
    double load = group_number(pin, "capacitance");
    FOR_EACH_MEMBER (bit, pin, "pin") {
        load = fmax(load, group_number(bit, "capacitance"));
    }
    if (load <= 0)
        load = fmax(0, group_number(liberty->library, "default_input_pin_cap"));
    return load * liberty_load_unit(liberty);
}

/* Gives how many there are, or 0 if the text has anything else, or more than `most`. */
static size_t read_numbers(const char *text, double *numbers, size_t most)
{
    size_t count = 0;
    for (char *end = NULL; *(text += strspn(text, SEPARATORS)); text = end) {
        double number = strtod(text, &end);
        if (end == text || count == most)
            return 0;
        numbers[count++] = number;
    }
    return count;
}

/* In the library's own units. */
static double coordinate(const struct liberty *liberty, const char *variable,
                         struct table_point point)
{
    if (strstr(variable, "capacitance"))
        return point.load / liberty_load_unit(liberty);
    return (strstr(variable, "constrained") ? point.constrained_slew : point.related_slew) /
           liberty_time_unit(liberty);
}

static struct place find_place(const struct liberty *liberty, const struct statement *table,
                               const char *index_key, const char *variable_key,
                               struct table_point point)
{
    const struct statement *template =
        group_find(liberty->library, "lu_table_template", table->value);
    const char *variable = group_text(template, variable_key);
    const char *own = group_text(table, index_key);
    double index[MAX_INDEX];
    size_t entries = read_numbers(*own ? own : group_text(template, index_key), index, MAX_INDEX);
    if (!*variable || entries < 2)
        return (struct place){.entries = 1};
    double wanted = coordinate(liberty, variable, point);
    size_t low = 0;
    while (low + 2 < entries && index[low + 1] <= wanted)
        low++;
    return (struct place){entries, low, low + 1,
                          (wanted - index[low]) / (index[low + 1] - index[low])};
}

static double between(double low, double high, double share)
{
    return low + share * (high - low);
}

double liberty_look_up(const struct liberty *liberty, const struct statement *timing,
                       const char *key, struct table_point point)
{
    const struct statement *table = group_find(timing, key, NULL);
    if (!table)
        return NAN;
    struct place row = find_place(liberty, table, "index_1", "variable_1", point);
    struct place column = find_place(liberty, table, "index_2", "variable_2", point);
    double values[MAX_VALUES] = {0};
    if (read_numbers(group_text(table, "values"), values, MAX_VALUES) !=
        row.entries * column.entries)
        return NAN;
    const double *low = values + row.low * column.entries;
    const double *high = values + row.high * column.entries;
    double time = liberty_time_unit(liberty) *
                  between(between(low[column.low], low[column.high], column.share),
                          between(high[column.low], high[column.high], column.share), row.share);
    return isfinite(time) ? time : NAN;
}
