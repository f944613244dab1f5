#include "report.h"

#include <inttypes.h>

#include "config.h"
#include "fail.h"

#define LEFT_OUT "wires, the clock tree, and the RAMs' own area, set-up and access times"

void synth_write_text(const struct settings *settings, const struct rtl_sources *sources,
                      const struct figures *figures, FILE *out)
{
    bool asic = settings->target == TARGET_ASIC;
    fprintf(out, "torus_node in %s\n", asic ? flow_liberty(settings) : "generic gates");
    struct rtl_parameter parameter;
    for (size_t i = 0; hardware_parameter(&settings->hardware, i, &parameter); i++)
        fprintf(out, "%s%s=%d", i == 0 ? "" : " ", parameter.name, parameter.value);
    fputs("\n\n", out);
    if (asic) {
        fprintf(out, "  area           %.0f um2 (%.3f mm2), logic alone\n", figures->area_um2,
                figures->area_um2 / 1e6);
        fprintf(out, "  clock period   %.2f ns (%.0f MHz)\n", figures->period_ns,
                1e3 / figures->period_ns);
        fprintf(out, "  critical path  from %s\n                 to   %s\n", figures->path_start,
                figures->path_end);
    }
    fprintf(out, "  cells          %" PRId64 ", of which %" PRId64 " are flip-flops\n",
            figures->cells, figures->flip_flops);
    fprintf(out, "  RAM            %" PRId64 " bits in %" PRId64 " RAMs, counted apart\n\n",
            figures->ram_bits, figures->rams);
    fprintf(out, "Left out:  %s\n",
            asic ? LEFT_OUT : "area and clock period, which take a library (--target asic)");
    fprintf(out, "RTL:       %s (hash %08" PRIx64 ")\n", sources->folder, sources->hash >> 32);
    fprintf(out, "Netlist:   " WORK_FOLDER "/netlist.v, beside the scripts and logs\n");
    fprintf(out, "Run again: cd " WORK_FOLDER " && yosys -s %s.ys%s\n", flow_target(settings),
            asic ? " && sta -exit timing.tcl" : "");
}

torus_status synth_write_json(const struct settings *settings, const struct figures *figures,
                              FILE *out)
{
    /* For "o?", NULL stands for null. */
    json_t *area = NULL;
    json_t *period = NULL;
    json_t *path = NULL;
    json_t *liberty = NULL;
    if (settings->target == TARGET_ASIC) {
        liberty = json_string(flow_liberty(settings));
        area = json_real(figures->area_um2);
        period = json_real(figures->period_ns);
        path = json_pack("{ss ss}", "from", figures->path_start, "to", figures->path_end);
    }
    json_t *report =
        json_pack("{ss ss sI sI sI so? so? sn sn so? ss? so? so ss}", "status", "ok", "target",
                  flow_target(settings), "cells", (json_int_t)figures->cells, "flip_flops",
                  (json_int_t)figures->flip_flops, "ram_bits", (json_int_t)figures->ram_bits,
                  "area_um2", area, "period_ns", period, "luts", "modules", "critical_path", path,
                  "left_out", area ? LEFT_OUT : NULL, "liberty", liberty, "settings",
                  settings_to_json(settings), "version", TORUS_VERSION);
    if (!report)
        return out_of_memory();
    json_dumpf(report, out, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    fputc('\n', out);
    json_decref(report);
    return TORUS_OK;
}
