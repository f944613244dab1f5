/* The clock period and the critical path, from OpenSTA. */
#include "synth/layout.h"
#include "synth/report.h"
#include "util/cache.h"
#include "util/fail.h"
#include "util/json.h"
#include "util/utf8.h"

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

struct analysis {
    const char *script, *log, *ram_library;
};

static const struct analysis with_rams = {"timing.tcl", "timing.log", "rams.lib"};
static const struct analysis logic_alone = {"logic_timing.tcl", "logic_timing.log",
                                            "ideal_rams.lib"};

static torus_status write_ram_library(const struct flow *flow, const struct analysis *analysis,
                                      const struct ram_timing *timings)
{
    struct new_file file;
    TRY(new_file_open_in(&file, flow->folder, analysis->ram_library));
    ram_timing_write_liberty(flow->rams, timings, file.file);
    return new_file_commit(&file);
}

static torus_status run_sta(const struct flow *flow, const struct analysis *analysis, char **log)
{
    const char *const outputs[] = {analysis->log, NULL};
    const char *argv[] = {"sta", "-no_init", "-no_splash", "-exit", "-version", NULL};
    const struct tool sta = {argv, "opensta", flow->folder, analysis->log};
    char *rams = NULL;
    size_t size = 0;
    TRY(folder_read(flow->folder, analysis->ram_library, &rams, &size));
    uint64_t key = hash_bytes(rams, size, flow->key);
    free(rams);
    TRY(tool_hash_output(&sta, &key));
    bool cached = cache_restore(key, flow->folder, outputs);
    argv[4] = analysis->script;
    if (!cached)
        TRY(tool_run(&sta, &(int){0}));
    TRY(folder_read(flow->folder, analysis->log, log, NULL));

    const char *error = strstr(*log, "Error: ");
    error = error ? error + strlen("Error: ") : NULL;
    if (error || !strstr(*log, PERIOD_LINE))
        return failure(TORUS_SYSTEM, "OpenSTA %s%.*s\n  See %s/%s.",
                       error ? "says: " : "found no path on the clock clk_i",
                       error ? (int)strcspn(error, "\n") : 0, error ? error : "", flow->folder,
                       analysis->log);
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
        json_array_append_new(through, json_pack("{so sf}", "signal", text_to_json(name),
                                                 "arrival_ns", point.arrival_ns));
    }
    json_t *from = json_object_get(json_array_get(through, 0), "signal");
    return json_pack("{sO so sI so}", "from", from, "to", text_to_json(last), "gates", gates,
                     "signals", through);
}

static torus_status give_reason(json_t *report, const char *reason)
{
    json_auto_t *text = text_to_json(reason);
    if (!text)
        return out_of_memory();
    reason = json_string_value(text);
    const char *remedy = strstr(reason, "\n  ");
    json_object_set_new(
        report, "why_no_period",
        remedy ? json_sprintf("%.*s. %s", (int)(remedy - reason), reason, remedy + strlen("\n  "))
               : json_string(reason));
    return TORUS_OK;
}

/* 0 if the log's figure is of no use. */
static double period_in(const char *log)
{
    double period = strtod(strstr(log, PERIOD_LINE) + strlen(PERIOD_LINE), NULL);
    return isfinite(period) && period > 0 ? period : 0;
}

/* A macro may need a longer cycle than any path does. */
static torus_status read_log(const struct flow *flow, const struct ram_timing *timings, char *log,
                             json_t *report)
{
    json_auto_t *signals = NULL;
    TRY(flow_read_json(flow, "signals.json", &signals));
    double period = period_in(log);
    json_t *path = period > 0 ? read_path(flow, signals, log) : NULL;
    if (!path) {
        fail_report("OpenSTA shows no path that takes time\n  See %s/%s.", flow->folder,
                    with_rams.log);
        return give_reason(report, torus_last_error());
    }
    double least = 0;
    for (size_t at = 0; at < json_object_size(flow->rams); at++)
        least = fmax(least, timings[at].min_period);
    json_object_set_new(report, "period_ns", json_real(fmax(period, least)));
    json_object_set_new(report, "ram_min_period_ns", least > 0 ? json_real(least) : json_null());
    json_object_set_new(report, "critical_path", path);
    return TORUS_OK;
}

torus_status period_measure(const struct flow *flow, const struct ram_timing *timings,
                            json_t *report)
{
    if (flow->settings->target == TARGET_GENERIC)
        return give_reason(report, "generic gates have no delays");
    if (flow->settings->target == TARGET_ICE40)
        return layout_measure(flow, report) == TORUS_OK ? TORUS_OK
                                                        : give_reason(report, torus_last_error());
    if (synth_targets_fpga(flow->settings))
        return give_reason(report, "an FPGA's delays come from its vendor's place and route");
    TRY(write_ram_library(flow, &with_rams, timings));
    TRY(write_ram_library(flow, &logic_alone, NULL));
    AUTO_FREE char *log = NULL;
    AUTO_FREE char *logic_log = NULL;
    bool is_timed = run_sta(flow, &with_rams, &log) == TORUS_OK &&
                    run_sta(flow, &logic_alone, &logic_log) == TORUS_OK;
    if (is_timed && period_in(logic_log) > 0)
        json_object_set_new(report, "logic_period_ns", json_real(period_in(logic_log)));
    return is_timed ? read_log(flow, timings, log, report)
                    : give_reason(report, torus_last_error());
}
