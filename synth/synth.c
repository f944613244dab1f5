#include "synth/synth.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>

#include "model/settings/config.h"
#include "model/settings/rtl_parameters.h"
#include "synth/report.h"
#include "util/fail.h"
#include "util/utf8.h"

static const char *left_out(const struct flow *flow)
{
    if (flow->settings->target == TARGET_ICE40)
        return "the delays of the chip's pins";
    if (synth_targets_fpga(flow->settings))
        return "placement, routing, pads and clock buffers";
    if (flow->settings->target == TARGET_GENERIC)
        return "the RAMs, and all that takes a library of cells";
    return flow->library.has_wire_load
               ? "wires (but for the library's wire-load model), and the clock tree"
               : "wires and the clock tree";
}

/* With these, a report that was filed away still tells what it measured. */
static json_t *input_hashes(const struct flow *flow, const struct macros *macros)
{
    return json_pack("{so ss? so?}", "rtl", json_sprintf("%016" PRIx64, flow->sources->hash),
                     "liberty", flow->library_hash[0] ? flow->library_hash : NULL, "ram_liberty",
                     macros->count > 0 ? json_sprintf("%016" PRIx64, macros->hash) : NULL);
}

/* One file's name, or an array of several. */
static json_t *library_files(const struct synth_settings *settings)
{
    if (settings->target != TARGET_ASIC)
        return NULL;
    if (flow_liberty_count(settings) == 1)
        return text_to_json(flow_liberty(settings, 0));
    json_t *files = json_array();
    for (int at = 0; at < flow_liberty_count(settings); at++)
        json_array_append_new(files, text_to_json(flow_liberty(settings, at)));
    return files;
}

static torus_status add_rams_and_period(const struct flow *flow, const struct macros *macros,
                                        json_t *report)
{
    struct ram_timing *timings = NULL;
    ALLOCATE(timings, json_object_size(flow->rams) + 1);
    torus_status status = totals_add(flow, macros, report, timings);
    if (status == TORUS_OK)
        status = period_measure(flow, timings, report);
    free(timings);
    return status;
}

static torus_status make_report(const struct settings *settings, struct flow *flow,
                                const struct macros *macros, json_t *report)
{
    bool cached = false;
    torus_status status = flow_prepare(flow);
    if (status == TORUS_OK)
        status = size_restore(flow, &cached);
    work_folder_record(WORK_INPUTS);
    TRY(status);
    if (flow->settings->interface) /* first, as it is quick and may refuse the hardware */
        TRY(interface_measure(flow, macros, report));
    TRY(size_add(flow, cached, report));
    interface_add_share(flow->settings, report);
    TRY(add_rams_and_period(flow, macros, report));
    json_t *origin = json_pack("{ss so? so ss sb so ss}", "left_out", left_out(flow), "liberty",
                               library_files(flow->settings), "hashes", input_hashes(flow, macros),
                               "yosys", flow->yosys_version, "cached", cached, "settings",
                               settings_to_json(settings, FOR_SYNTH), "version", TORUS_VERSION);
    return json_object_update_new(report, origin) == 0 ? TORUS_OK : out_of_memory();
}

static torus_status write_report(const struct settings *settings, struct flow *flow,
                                 const struct macros *macros, bool json, FILE *out)
{
    TRY(work_folder_clear());
    json_auto_t *report = json_pack("{ss ss sn sn sn sn sn sn sn sn sn}", "status", "ok", "target",
                                    flow_target(flow->settings), "total_area_um2", "period_ns",
                                    "logic_period_ns", "ram_min_period_ns", "why_no_period",
                                    "critical_path", "wrapper", "chip", "interface");
    torus_status status = report ? make_report(settings, flow, macros, report) : out_of_memory();
    work_folder_record(WORK_RESULTS);
    if (status == TORUS_OK && json) {
        json_dumpf(report, out, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
        fputc('\n', out);
    } else if (status == TORUS_OK) {
        synth_write_text(flow, report, out);
    }
    return status;
}

/* Two runs from one folder take turns, or each would report the other's netlist. */
static torus_status write_report_in_turn(const struct settings *settings, struct flow *flow,
                                         const struct macros *macros, bool json, FILE *out)
{
    TRY(folder_make(WORK_FOLDER));
    int folder = open(WORK_FOLDER, O_RDONLY | O_CLOEXEC);
    torus_status status = TORUS_SYSTEM;
    if (folder >= 0 && flock(folder, LOCK_EX) == 0)
        status = write_report(settings, flow, macros, json, out);
    else
        fail_report("cannot lock " WORK_FOLDER ": %m\n  Run torus synth in another folder.");
    if (folder >= 0)
        close(folder);
    return status;
}

torus_status synth_run(const struct settings *settings, bool json, FILE *out)
{
    TRY(work_folder_check_inputs(settings));
    struct rtl_sources *sources = NULL;
    TRY(rtl_read_for(&settings->network.hardware, settings->input.rtl, &sources));
    struct flow flow = {.hardware = &settings->network.hardware,
                        .settings = &settings->synth,
                        .sources = sources,
                        .folder = WORK_FOLDER};
    struct macros macros = {0};
    torus_status status = settings->synth.target == TARGET_ASIC
                              ? macros_read(&macros, &settings->synth.ram_liberty)
                              : TORUS_OK;
    if (status == TORUS_OK)
        status = write_report_in_turn(settings, &flow, &macros, json, out);
    free(macros.list);
    flow_release(&flow);
    rtl_sources_free(sources);
    return status;
}
