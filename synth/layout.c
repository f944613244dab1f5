#include "synth/layout.h"

#include "synth/work_folder.h"
#include "synth/wrapper.h"
#include "util/cache.h"
#include "util/fail.h"
#include "util/json.h"

#define LOG "nextpnr.log"
#define ERROR "ERROR: "

static const char *const layout_files[] = {"wrapped.json", "layout.json", LOG, NULL};

static struct tool nextpnr(const struct flow *flow, const char *const *argv)
{
    return (struct tool){argv, "nextpnr-ice40", flow->folder, LOG};
}

static torus_status run_tool(const struct tool *tool)
{
    int exit_status = 0;
    TRY(tool_run(tool, &exit_status));
    if (exit_status == 0)
        return TORUS_OK;
    AUTO_FREE char *log = NULL;
    TRY(folder_read(tool->folder, tool->log, &log, NULL));
    const char *error = strstr(log, ERROR);
    if (!error)
        return failure(TORUS_SYSTEM, "%s ended with status %d\n  See %s/%s.", tool->argv[0],
                       exit_status, tool->folder, tool->log);
    error += strlen(ERROR);
    return failure(TORUS_SYSTEM, "%s says: %.*s\n  See %s/%s.", tool->argv[0],
                   (int)strcspn(error, "\n"), error, tool->folder, tool->log);
}

/* `option` may be NULL. */
static torus_status run_nextpnr(const struct flow *flow, const char *option)
{
    const struct tool tool = nextpnr(flow, (const char *[]){LAYOUT_COMMAND, option, NULL});
    return run_tool(&tool);
}

static torus_status wrap(const struct flow *flow)
{
    const char *const argv[] = {"yosys", "-q", "-s", "wrap.ys", NULL};
    return run_tool(&(struct tool){argv, "yosys", flow->folder, "yosys.errors"});
}

static torus_status add_chip(const struct flow *flow, json_t *report)
{
    json_auto_t *layout = NULL;
    TRY(flow_read_json(flow, "layout.json", &layout));
    const json_t *use = json_object_get(layout, "utilization");
    json_t *chip = json_pack("{ss sO sO}", "name", LAYOUT_CHIP, "logic_cells",
                             json_object_get(use, "ICESTORM_LC"), "block_rams",
                             json_object_get(use, "ICESTORM_RAM"));
    if (json_object_set_new(report, "chip", chip) != 0)
        return failure(TORUS_SYSTEM, "nextpnr-ice40 reports no use of the chip\n  See %s/" LOG ".",
                       flow->folder);
    return TORUS_OK;
}

static torus_status check_fit(const json_t *report)
{
    const json_t *cells = json_object_get(json_object_get(report, "chip"), "logic_cells");
    const json_t *rams = json_object_get(json_object_get(report, "chip"), "block_rams");
    double excess_cells = fmax(0, figure(cells, "used") - figure(cells, "available"));
    double excess_rams = fmax(0, figure(rams, "used") - figure(rams, "available"));
    if (excess_cells == 0 && excess_rams == 0)
        return TORUS_OK;
    return failure(TORUS_BAD_INPUT,
                   "the router does not fit the " LAYOUT_CHIP ": with its wrapper it needs %.0f "
                   "logic cells of %.0f (%.0f too many) and %.0f block RAMs of %.0f (%.0f too many)"
                   "\n  Try --preset mini, or shrink it with --link-bytes, --dimensions, "
                   "--dynamic-vcs or --priority off.",
                   figure(cells, "used"), figure(cells, "available"), excess_cells,
                   figure(rams, "used"), figure(rams, "available"), excess_rams);
}

/* Packing takes seconds, and tells if the placer has any hope. */
static torus_status lay_out(const struct flow *flow, json_t *report)
{
    TRY(wrap(flow));
    TRY(run_nextpnr(flow, "--pack-only"));
    TRY(add_chip(flow, report));
    return check_fit(report) == TORUS_OK ? run_nextpnr(flow, NULL) : TORUS_OK;
}

/* nextpnr names an end of a path by its clock, such as "posedge clk_i$SB_IO_IN", or as a pin. */
static bool is_on_clock(const json_t *path, const char *end)
{
    static const char clock[] = "posedge clk_i$";
    return strncmp(string(path, end), clock, strlen(clock)) == 0;
}

static bool is_on_other_clock(const json_t *path, const char *end)
{
    return !is_on_clock(path, end) && !is(path, end, "<async>");
}

/* The report has the longest path for each pair of ends. */
static torus_status add_period(const struct flow *flow, json_t *report)
{
    json_auto_t *layout = NULL;
    TRY(flow_read_json(flow, "layout.json", &layout));
    const json_t *steps = NULL;
    FOR_EACH_ELEMENT (path, json_object_get(layout, "critical_paths")) {
        if (is_on_other_clock(path, "from") || is_on_other_clock(path, "to"))
            return failure(TORUS_BAD_INPUT,
                           "some registers are not on the rising edge of clk_i\n  See %s/" LOG ".",
                           flow->folder);
        if (is_on_clock(path, "from") && is_on_clock(path, "to"))
            steps = json_object_get(path, "path");
    }
    const json_t *clock = json_object_iter_value(json_object_iter(json_object_get(layout, "fmax")));
    double megahertz = figure(clock, "achieved");
    if (json_array_size(steps) == 0 || !(megahertz > 0))
        return failure(TORUS_SYSTEM,
                       "nextpnr-ice40 found no path on the clock clk_i\n  See %s/" LOG ".",
                       flow->folder);
    TRY(layout_add_path(flow, steps, report));
    json_object_set_new(report, "period_ns", json_real(round(1e6 / megahertz) / 1e3));
    return TORUS_OK;
}

torus_status layout_measure(const struct flow *flow, json_t *report)
{
    json_auto_t *netlist = NULL;
    TRY(flow_read_design(flow, "netlist.json", &netlist));
    TRY(wrapper_write(flow, netlist, report));

    /* If the long run that follows is interrupted, the files so far must not count as edited. */
    work_folder_record(WORK_RESULTS);
    uint64_t key = flow->key;
    const struct tool version = nextpnr(flow, (const char *[]){"nextpnr-ice40", "--version", NULL});
    TRY(tool_hash_output(&version, &key));
    if (!cache_restore(key, flow->folder, layout_files)) {
        TRY(lay_out(flow, report));
        cache_store(key, flow->folder, layout_files);
    }
    TRY(add_chip(flow, report));
    TRY(check_fit(report));
    return add_period(flow, report);
}
