#include "figures.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "fail.h"

/* The tools' reports; `area` is NULL without a library. */
struct reports {
    json_t *cells;
    char *rams;
    char *flip_flops;
    char *area;
};

/* What follows the first `label`, or NULL. */
static const char *after(const char *text, const char *label)
{
    const char *found = text ? strstr(text, label) : NULL;
    return found ? found + strlen(label) : NULL;
}

static torus_status unexpected(const char *name)
{
    return failure(TORUS_SYSTEM,
                   WORK_FOLDER "/%s is not what Yosys 0.23 writes\n  Use Debian's package yosys.",
                   name);
}

/* The module `type` in the dump of the RAMs, from the end of its name on; NULL if it is no RAM. */
static const char *find_ram(const char *rams, const char *type)
{
    for (const char *name = rams; (name = after(name, "\nmodule "));) {
        name += name[0] == '\\';
        if (strncmp(name, type, strlen(type)) == 0 && name[strlen(type)] == '\n')
            return name + strlen(type);
    }
    return NULL;
}

static torus_status count_rams(const char *ram, int64_t count, struct figures *figures)
{
    const char *width = after(ram, "parameter \\Width ");
    const char *depth = after(ram, "parameter \\Depth ");
    int64_t bits = width && depth ? strtoll(width, NULL, 10) * strtoll(depth, NULL, 10) : 0;
    if (bits <= 0)
        return failure(TORUS_BAD_INPUT, "the size of torus_ram is unknown\n"
                                        "  Give it the parameters `int Width` and `int Depth`.");
    figures->rams += count;
    figures->ram_bits += count * bits;
    return TORUS_OK;
}

static torus_status refuse_cell(const char *type, const char *why)
{
    type += strspn(type, "\\");
    return failure(TORUS_BAD_INPUT,
                   "the cell %.*s %s, so the totals would be too small\n"
                   "  Only torus_ram may be a black box. Give this module a body, or use a library "
                   "with an area for it.",
                   (int)strcspn(type, " \n"), type, why);
}

static torus_status count_cells(const struct reports *reports, struct figures *figures)
{
    json_t *types = NULL;
    if (json_unpack(reports->cells, "{s{so}}", "design", "num_cells_by_type", &types) != 0)
        return unexpected("cells.json");
    const char *type = NULL;
    json_t *count = NULL;
    json_object_foreach(types, type, count)
    {
        const char *ram = find_ram(reports->rams, type);
        if (ram)
            TRY(count_rams(ram, json_integer_value(count), figures));
        else if (reports->area || strncmp(type, "$_", 2) == 0)
            figures->cells += json_integer_value(count);
        else
            return refuse_cell(type, "is not made of gates");
    }
    figures->flip_flops = strtoll(reports->flip_flops, NULL, 10);
    return TORUS_OK;
}

static torus_status read_area(const char *report, struct figures *figures)
{
    const char *unknown = after(report, "Area for cell type ");
    if (unknown)
        return refuse_cell(unknown, "has no known area");
    const char *area = after(report, "Chip area for module '\\torus_node': ");
    if (!area)
        return failure(TORUS_BAD_INPUT, "the design has no area\n  Check that torus_node drives "
                                        "its outputs, and that the library's areas are not zero.");
    figures->area_um2 = strtod(area, NULL);
    return TORUS_OK;
}

static torus_status read_size(const struct settings *settings, struct reports *reports,
                              struct figures *figures)
{
    reports->cells = json_load_file(WORK_FOLDER "/cells.json", 0, NULL);
    TRY(file_read(WORK_FOLDER "/rams.txt", TORUS_SYSTEM, &reports->rams, NULL));
    TRY(file_read(WORK_FOLDER "/flip_flops.txt", TORUS_SYSTEM, &reports->flip_flops, NULL));
    if (settings->target == TARGET_ASIC) {
        TRY(file_read(WORK_FOLDER "/area.txt", TORUS_SYSTEM, &reports->area, NULL));
        TRY(read_area(reports->area, figures));
    }
    return count_cells(reports, figures);
}

torus_status figures_read_size(const struct settings *settings, struct figures *figures)
{
    struct reports reports = {0};
    torus_status status = read_size(settings, &reports, figures);
    json_decref(reports.cells);
    free(reports.rams);
    free(reports.flip_flops);
    free(reports.area);
    return status;
}

/* A flip-flop is named after its signal, with its type behind: "count_q[3]$_DFF_P_". */
static void copy_signal_name(char name[SIGNAL_NAME_BYTES], const char *point)
{
    snprintf(name, SIGNAL_NAME_BYTES, "%.*s", (int)strcspn(point, " \n"), point);
    char *type = strstr(name, "$_");
    if (type)
        *type = '\0';
}

static torus_status read_timing(const struct settings *settings, const char *log,
                                struct figures *figures)
{
    const char *start = after(log, "Startpoint: ");
    const char *end = after(log, "Endpoint: ");
    const char *period = after(log, "\nperiod_ns: ");
    const char *error = after(log, "Error: ");
    if (error || !start || !end || !period) {
        error = error ? error : "it found no path";
        return failure(TORUS_BAD_INPUT,
                       "OpenSTA cannot time the design with %s: %.*s\n  The library needs timing "
                       "tables, and the RTL the clock clk_i. See " WORK_FOLDER "/timing.log.",
                       flow_liberty(settings), (int)strcspn(error, "\n"), error);
    }
    figures->period_ns = strtod(period, NULL);
    copy_signal_name(figures->path_start, start);
    copy_signal_name(figures->path_end, end);
    return TORUS_OK;
}

torus_status figures_read_timing(const struct settings *settings, struct figures *figures)
{
    char *log = NULL;
    TRY(file_read(WORK_FOLDER "/timing.log", TORUS_SYSTEM, &log, NULL));
    torus_status status = read_timing(settings, log, figures);
    free(log);
    return status;
}
