/* A sweep's points, as CSV and as JSON. */
#include <csv.h>

#include "cli/sweep/sweep_state.h"
#include "util/utf8.h"

static const struct column {
    const char *name;
    const char *setting; /* or NULL for the result of that name */
    const char *within;  /* the object of the results that has it, or NULL */
    bool is_optional;    /* it is left out if no point has it */
    bool is_of_area;
} columns[] = {
    {"load", .setting = "load"},
    {.name = "status"},
    {.name = "offered"},
    {.name = "accepted"},
    {.name = "accepted_ci"},
    {.name = "bound"},
    {.name = "percent_of_peak"},
    {.name = "latency_mean"},
    {.name = "latency_ci"},
    {.name = "latency_p50"},
    {.name = "latency_p99"},
    {.name = "latency_max"},
    {.name = "hops_mean"},
    {.name = "cycles"},
    {"warmup", .setting = "warmup"},
    {"measured_cycles", .setting = "cycles"},
    {.name = "settled"},
    {.name = "saturation"},
    {.name = "hop_bytes"},
    {.name = "peak_link_bytes"},
    {"startup", .within = "pingpong", .is_optional = true},
    {"per_hop", .within = "pingpong", .is_optional = true},
    {"per_byte", .within = "pingpong", .is_optional = true},
    {"busbw_bytes_per_cycle", .within = "collective", .is_optional = true},
    {"algbw_gb_per_s", .within = "collective", .is_optional = true},
    {"busbw_gb_per_s", .within = "collective", .is_optional = true},
    {"chosen_algorithm", .setting = "algorithm", .is_optional = true},
    {"restarts", .is_optional = true},
    {"checkpoints", .is_optional = true},
    {"cycles_lost", .is_optional = true},
    {"final_dims", .is_optional = true},
    {"area", .is_of_area = true},
    {"ram_bits", .is_of_area = true},
    {"period_ns", .is_of_area = true},
    {"throughput", .is_of_area = true},
    {"on_front", .is_of_area = true},
    {"total_area", .is_of_area = true},
    {"ram_area", .is_of_area = true},
    {"logic_period_ns", .is_of_area = true},
};

enum { COLUMNS = sizeof columns / sizeof *columns };

static bool has_own_column(const struct axis *axis)
{
    for (int at = 0; at < COLUMNS; at++)
        if (columns[at].setting && !columns[at].is_optional &&
            strcmp(columns[at].setting, axis->setting->key) == 0)
            return false;
    return true;
}

/* A spreadsheet would run a cell that begins as a formula does. */
static void write_text(const char *text, FILE *out)
{
    char guarded[PATH_MAX + 1];
    snprintf(guarded, sizeof guarded, "%s%s", strchr("=+-@\t", *text) ? "'" : "", text);
    if (strpbrk(guarded, ",;\"\t"))
        csv_fwrite(out, guarded, strlen(guarded));
    else
        fputs(guarded, out);
}

static void write_value(const json_t *value, FILE *out)
{
    if (json_is_string(value))
        write_text(json_string_value(value), out);
    else if (json_is_real(value))
        fprintf(out, "%.7g", json_real_value(value));
    else if (value && !json_is_null(value))
        json_dumpf(value, out, JSON_ENCODE_ANY);
}

static json_t *cell_of(const json_t *point, const struct column *column)
{
    if (column->setting)
        return json_object_get(json_object_get(point, "settings"), column->setting);
    return json_object_get(column->within ? json_object_get(point, column->within) : point,
                           column->name);
}

static bool is_shown(const struct sweep *sweep, const struct column *column)
{
    if (!column->is_optional)
        return !column->is_of_area || sweep->request->area;
    for (size_t number = 0; number < sweep->axes.cases; number++)
        FOR_EACH_ELEMENT (point, sweep->cases[number].points)
            if (cell_of(point, column) && (column->within || !json_is_null(cell_of(point, column))))
                return true;
    return false;
}

/* Without a point, the header. */
static void write_row(const struct sweep *sweep, const bool *shown, size_t number,
                      const json_t *point, FILE *out)
{
    for (int axis = 0; axis < sweep->axes.count; axis++)
        if (has_own_column(&sweep->axes.axes[axis])) {
            write_text(point ? axes_value(&sweep->axes, number, axis)
                             : sweep->axes.axes[axis].setting->key,
                       out);
            fputc(',', out);
        }
    for (int at = 0; at < COLUMNS; at++) {
        if (!shown[at])
            continue;
        if (at > 0)
            fputc(',', out);
        if (point)
            write_value(cell_of(point, &columns[at]), out);
        else
            fputs(columns[at].name, out);
    }
    fputc('\n', out);
}

void table_write_csv(const struct sweep *sweep, FILE *out)
{
    bool shown[COLUMNS];
    for (int at = 0; at < COLUMNS; at++)
        shown[at] = is_shown(sweep, &columns[at]);
    write_row(sweep, shown, 0, NULL, out);
    for (size_t number = 0; number < sweep->axes.cases; number++)
        FOR_EACH_ELEMENT (point, sweep->cases[number].points)
            write_row(sweep, shown, number, point, out);
}

/* Those that the CSV has. The point's own `settings` lack a preset. */
static int add_settings(const struct sweep *sweep, size_t number, json_t *point)
{
    json_t *varied = json_object();
    int failed = json_object_set_new(point, "varied", varied);
    for (int axis = 0; axis < sweep->axes.count && !failed; axis++)
        failed = json_object_set_new(varied, sweep->axes.axes[axis].setting->key,
                                     text_to_json(axes_value(&sweep->axes, number, axis)));
    for (const struct column *column = columns; column < columns + COLUMNS; column++)
        if (column->setting) {
            json_t *value = cell_of(point, column);
            failed |= json_object_set(point, column->name, value ? value : json_null());
        }
    return failed;
}

torus_status table_write_json(const struct sweep *sweep, bool is_complete, FILE *out)
{
    json_t *varied = json_array();
    json_t *points = json_array();
    int failed = 0;
    for (int axis = 0; axis < sweep->axes.count; axis++)
        failed |= json_array_append_new(varied, json_string(sweep->axes.axes[axis].setting->key));
    if (sweep->axes.has_curves)
        failed |= json_array_append_new(varied, json_string("load"));
    for (size_t number = 0; number < sweep->axes.cases; number++)
        FOR_EACH_ELEMENT (point, sweep->cases[number].points)
            failed |= add_settings(sweep, number, point) | json_array_append(points, point);
    json_auto_t *all = json_pack("{sb so so ss}", "complete", is_complete, "varied", varied,
                                 "points", points, "version", torus_version());
    if (all && !failed)
        write_results(all, out);
    return all && !failed ? TORUS_OK : out_of_memory();
}
