#include "synth.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "cache.h"
#include "config.h"
#include "fail.h"
#include "period.h"
#include "report.h"
#include "size.h"

static const char *const mapped_files[] = {"boxes.json",   "rams.ys",   "netlist.v", "area.txt",
                                           "signals.json", "size.json", "yosys.log", NULL};

/* Nothing of an earlier run may pass for a result of this one. */
static void remove_earlier_run(void)
{
    static const char *const other_files[] = {
        RTL_COPY, "rtl.json", "netlist.json", "rams.lib", "timing.log", LINKS, NULL};
    const char *const *const lists[] = {mapped_files, other_files};
    char path[PATH_MAX];
    for (size_t at = 0; at < sizeof lists / sizeof *lists; at++)
        for (const char *const *name = lists[at]; *name; name++)
            if (path_format(path, WORK_FOLDER "/%s", *name) == TORUS_OK)
                folder_remove(path);
}

static const char *left_out(const struct flow *flow)
{
    if (settings_target_fpga(flow->settings))
        return "placement, routing, pads and clock buffers";
    if (flow->settings->target == TARGET_GENERIC)
        return "the RAMs, and all that takes a library of cells";
    return flow->library.has_wire_load
               ? "wires (but for the library's wire-load model), the clock tree, and the RAMs' "
                 "area and set-up time"
               : "wires, the clock tree, and the RAMs' area and set-up time";
}

/* With these, a report that was filed away still tells what it measured. */
static json_t *input_hashes(const struct flow *flow)
{
    return json_pack("{so ss?}", "rtl", json_sprintf("%016" PRIx64, flow->sources->hash), "liberty",
                     flow->library_hash[0] ? flow->library_hash : NULL);
}

static torus_status make_report(struct flow *flow, json_t *report)
{
    const struct settings *settings = flow->settings;
    remove_earlier_run();
    TRY(flow_prepare(flow));
    bool cached = cache_restore(flow->key, flow->folder, mapped_files);
    if (cached) {
        TRY(flow_read_rams(flow));
    } else {
        TRY(flow_map(flow));
        TRY(size_measure(flow));
        cache_store(flow->key, flow->folder, mapped_files);
    }
    TRY(period_measure(flow, report));
    json_t *size = NULL;
    TRY(flow_read_json(flow, "size.json", &size));
    json_t *liberty = settings->target == TARGET_ASIC ? json_string(flow_liberty(settings)) : NULL;
    if (json_object_update_new(report, size) != 0 ||
        json_object_update_new(
            report, json_pack("{ss so? so ss sb so ss}", "left_out", left_out(flow), "liberty",
                              liberty, "hashes", input_hashes(flow), "yosys", flow->yosys_version,
                              "cached", cached, "settings", settings_to_json(settings, FOR_SYNTH),
                              "version", TORUS_VERSION)) != 0)
        return out_of_memory();
    return TORUS_OK;
}

static torus_status write_report(struct flow *flow, bool json, FILE *out)
{
    json_t *report =
        json_pack("{ss ss sn sn sn}", "status", "ok", "target", flow_target(flow->settings),
                  "period_ns", "why_no_period", "critical_path");
    torus_status status = report ? make_report(flow, report) : out_of_memory();
    if (status == TORUS_OK && json) {
        json_dumpf(report, out, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
        fputc('\n', out);
    } else if (status == TORUS_OK) {
        synth_write_text(flow, report, out);
    }
    json_decref(report);
    return status;
}

/* Two runs from one folder take turns, or each would report the other's netlist. */
static torus_status write_report_in_turn(struct flow *flow, bool json, FILE *out)
{
    TRY(folder_make(WORK_FOLDER));
    int folder = open(WORK_FOLDER, O_RDONLY | O_CLOEXEC);
    torus_status status = TORUS_SYSTEM;
    if (folder >= 0 && flock(folder, LOCK_EX) == 0)
        status = write_report(flow, json, out);
    else
        fail_report("cannot lock " WORK_FOLDER ": %m\n  Run torus synth in another folder.");
    if (folder >= 0)
        close(folder);
    return status;
}

static bool is_in_work_folder(const char *path)
{
    char work[PATH_MAX];
    char whole[PATH_MAX];
    return realpath(WORK_FOLDER, work) && realpath(path, whole) &&
           strncmp(whole, work, strlen(work)) == 0 && strchr("/", whole[strlen(work)]);
}

torus_status synth_run(const struct settings *settings, bool json, FILE *out)
{
    const char *const inputs[] = {settings->rtl, settings->liberty};
    for (size_t at = 0; at < sizeof inputs / sizeof *inputs; at++)
        if (is_in_work_folder(inputs[at]))
            return failure(TORUS_BAD_INPUT,
                           "%s is in " WORK_FOLDER ", which each run overwrites\n"
                           "  Move it out of there.",
                           inputs[at]);
    struct rtl_sources *sources = NULL;
    TRY(rtl_sources_read(settings->rtl, &sources));
    struct flow flow = {.settings = settings, .sources = sources, .folder = WORK_FOLDER};
    torus_status status = write_report_in_turn(&flow, json, out);
    flow_release(&flow);
    rtl_sources_free(sources);
    return status;
}
