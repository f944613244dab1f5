#include "period.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cache.h"
#include "fail.h"
#include "rams.h"

#define LOG "timing.log"
#define PERIOD_LINE "\nperiod_ns: "
#define PATH_END "data arrival time"

enum { NAME_BYTES = 1024 };

/* A line of OpenSTA's path, such as "0.221 0.485 ^ gate7/Y (NOR3X1)" or "0.000 0.000 v rst_i (in)".
 */
struct point {
    double arrival_ns;
    char name[NAME_BYTES];
    char type[NAME_BYTES];
};

static torus_status write_ram_library(const struct flow *flow)
{
    struct new_file file;
    TRY(new_file_open_in(&file, flow->folder, "rams.lib"));
    rams_write_liberty(flow->rams, flow->settings->ram_access_ns, file.file);
    return new_file_commit(&file);
}

/* The log quotes the user's library, whose bytes need not be the UTF-8 that JSON takes. */
static void keep_to_ascii(char *text)
{
    for (; *text; text++)
        if (!isascii(*text))
            *text = '?';
}

static torus_status run_sta(const struct flow *flow, char **log)
{
    static const char *const outputs[] = {LOG, NULL};
    const char *argv[] = {"sta", "-no_init", "-no_splash", "-exit", "-version", NULL};
    const struct tool sta = {argv, "opensta", flow->folder, LOG};
    uint64_t key = hash_bytes(&flow->settings->ram_access_ns, sizeof(double), flow->key);
    TRY(tool_hash_output(&sta, &key));
    bool cached = cache_restore(key, flow->folder, outputs);
    argv[4] = "timing.tcl";
    if (!cached)
        TRY(tool_run(&sta, &(int){0}));
    TRY(folder_read(flow->folder, LOG, log, NULL));
    keep_to_ascii(*log);

    const char *error = strstr(*log, "Error: ");
    error = error ? error + strlen("Error: ") : NULL;
    if (error || !strstr(*log, PERIOD_LINE))
        return failure(TORUS_SYSTEM, "OpenSTA %s%.*s\n  See %s/" LOG ".",
                       error ? "says: " : "found no path on the clock clk_i",
                       error ? (int)strcspn(error, "\n") : 0, error ? error : "", flow->folder);
    if (!cached)
        cache_store(key, flow->folder, outputs);
    return TORUS_OK;
}

static bool read_point(const char *line, struct point *point)
{
    char arrival[NAME_BYTES];
    if (sscanf(line, "%*s %1023s %*1[v^] %1023s (%1023[^)]", arrival, point->name, point->type) !=
        3)
        return false;
    point->arrival_ns = strtod(arrival, NULL);
    return true;
}

/* The RTL's name for the point, or NULL. A flip-flop has its type behind: "count_q[3]$_DFF_P_". */
static const char *rtl_name(const struct flow *flow, const json_t *signals, struct point *point,
                            json_int_t *gates)
{
    char *slash = strrchr(point->name, '/');
    if (!slash)
        return point->name;
    if (json_object_get(flow->rams, point->type)) {
        *slash = '.';
        return point->name;
    }
    *slash = '\0';
    if (cell_type_find(&flow->library, point->type)->kind == CELL_FLIP_FLOP) {
        point->name[strcspn(point->name, "$")] = '\0';
        return point->name;
    }
    ++*gates;
    return json_string_value(json_object_get(signals, point->name));
}

/* The path's first line is the clock pin of where it starts, unless that is an input. */
static json_t *read_path(const struct flow *flow, const json_t *signals, char *log)
{
    json_t *through = json_array();
    json_int_t gates = 0;
    bool from_a_pin = strstr(log, "input external delay");
    char last[NAME_BYTES] = "";
    for (int points = 0; log;) {
        const char *line = strsep(&log, "\n");
        struct point point;
        if (strstr(line, PATH_END))
            break;
        if (!read_point(line, &point) || (points++ == 0 && !from_a_pin))
            continue;
        const char *name = rtl_name(flow, signals, &point, &gates);
        if (!name)
            continue;
        /* Buffers and inverters repeat a name. */
        bool is_end = log && memmem(log, strcspn(log, "\n"), PATH_END, strlen(PATH_END));
        if (strcmp(name, last) == 0 && !is_end)
            continue;
        snprintf(last, sizeof last, "%s", name);
        json_array_append_new(through,
                              json_pack("{ss sf}", "signal", name, "arrival_ns", point.arrival_ns));
    }
    json_t *from = json_object_get(json_array_get(through, 0), "signal");
    return json_pack("{sO ss sI so}", "from", from, "to", last, "gates", gates, "signals", through);
}

static torus_status give_reason(json_t *report, const char *reason)
{
    const char *remedy = strstr(reason, "\n  ");
    json_object_set_new(
        report, "why_no_period",
        remedy ? json_sprintf("%.*s. %s", (int)(remedy - reason), reason, remedy + strlen("\n  "))
               : json_string(reason));
    return TORUS_OK;
}

static torus_status read_log(const struct flow *flow, char *log, json_t *report)
{
    json_t *signals = NULL;
    TRY(flow_read_json(flow, "signals.json", &signals));
    double period = strtod(strstr(log, PERIOD_LINE) + strlen(PERIOD_LINE), NULL);
    json_t *path = isfinite(period) && period > 0 ? read_path(flow, signals, log) : NULL;
    json_decref(signals);
    if (!path) {
        fail_report("OpenSTA shows no path that takes time\n  See %s/" LOG ".", flow->folder);
        return give_reason(report, torus_last_error());
    }
    json_object_set_new(report, "period_ns", json_real(period));
    json_object_set_new(report, "critical_path", path);
    return TORUS_OK;
}

torus_status period_measure(const struct flow *flow, json_t *report)
{
    if (flow->settings->target == TARGET_GENERIC)
        return give_reason(report, "generic gates have no delays");
    if (settings_target_fpga(flow->settings))
        return give_reason(report, "an FPGA's delays come from its vendor's place and route");
    TRY(write_ram_library(flow));
    char *log = NULL;
    torus_status status = run_sta(flow, &log) == TORUS_OK ? read_log(flow, log, report)
                                                          : give_reason(report, torus_last_error());
    free(log);
    return status;
}
