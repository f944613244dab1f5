#include "report.h"

#include <inttypes.h>
#include <string.h>

#include "config.h"

/* Smaller modules are in the JSON only. */
static const double LEAST_SHARE = 0.01;

static double figure(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static const char *text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void write_heading(const struct flow *flow, FILE *out)
{
    const struct settings *settings = flow->settings;
    const char *const cells[] = {[TARGET_ASIC] = flow_liberty(settings),
                                 [TARGET_GENERIC] = "generic gates",
                                 [TARGET_XILINX] = "a Xilinx 7-series FPGA",
                                 [TARGET_ECP5] = "a Lattice ECP5 FPGA"};
    fprintf(out, "torus_node in %s\n", cells[settings->target]);
    struct rtl_parameter parameter;
    for (size_t i = 0; hardware_parameter(&settings->hardware, i, &parameter); i++)
        fprintf(out, "%s%s=%d",
                i == 0       ? ""
                : i % 7 == 0 ? "\n"
                             : " ",
                parameter.name, parameter.value);
    fputs("\n\n", out);
}

static void write_cell_types(json_t *types, FILE *out)
{
    const char *lead = "  primitives    ";
    const char *type = NULL;
    json_t *count = NULL;
    json_object_foreach(types, type, count)
    {
        fprintf(out, "%s %.0f %s", lead, json_number_value(count), type);
        lead = ",";
    }
    fputc('\n', out);
}

static void write_totals(const struct settings *settings, const json_t *report, FILE *out)
{
    double cells = figure(report, "cells");
    double flip_flops = figure(report, "flip_flops");
    if (settings->target == TARGET_ASIC) {
        double area = figure(report, "area_um2");
        fprintf(out, "  area           %.0f um2 (%.3g mm2), or %.0f NAND2 gates\n", area,
                area / 1e6, figure(report, "nand2_equivalents"));
        fprintf(out, "    logic        %.0f um2 in %.0f cells\n", figure(report, "logic_um2"),
                cells - flip_flops);
        fprintf(out, "    flip-flops   %.0f um2 in %.0f cells\n", figure(report, "flip_flop_um2"),
                flip_flops);
    } else if (settings_target_fpga(settings)) {
        fprintf(out, "  LUTs           %.0f of up to %d inputs\n", figure(report, "luts"),
                settings->target == TARGET_XILINX ? 6 : 4);
        fprintf(out, "  flip-flops     %.0f\n", flip_flops);
        write_cell_types(json_object_get(report, "cell_types"), out);
        fprintf(out, "  block RAM      %.0f blocks of 18 Kibit\n", figure(report, "block_rams"));
    } else {
        fprintf(out, "  cells          %.0f, of which %.0f are flip-flops\n", cells, flip_flops);
    }
    fprintf(out, "  RAM            %.0f bits, counted apart\n", figure(report, "ram_bits"));
    double period = figure(report, "period_ns");
    if (text(report, "why_no_period"))
        fprintf(out, "  clock period   none: %s\n", text(report, "why_no_period"));
    else
        fprintf(out, "  clock period   %.2f ns (%.0f MHz), with a RAM access time of %g ns\n",
                period, 1e3 / period, settings->ram_access_ns);
}

static bool is_within(const json_t *module, const json_t *outer)
{
    const char *path = text(module, "path");
    size_t length = strlen(text(outer, "path"));
    return length == 0 || (strncmp(path, text(outer, "path"), length) == 0 &&
                           (path[length] == '.' || path[length] == '\0'));
}

static double sum_within(const json_t *modules, const json_t *outer, const char *key)
{
    double sum = 0;
    for (size_t at = 0; at < json_array_size(modules); at++)
        if (is_within(json_array_get(modules, at), outer))
            sum += figure(json_array_get(modules, at), key);
    return sum;
}

/* Modules are sorted by path, so those that contain one come before it. */
static void write_label(const json_t *modules, size_t index, FILE *out)
{
    const json_t *module = json_array_get(modules, index);
    const char *path = text(module, "path");
    const char *name = path;
    for (size_t at = 0; at < index; at++) {
        const json_t *outer = json_array_get(modules, at);
        if (!is_within(module, outer))
            continue;
        name = path + strlen(text(outer, "path"));
        fputs("  ", out);
    }
    fprintf(out, "%s%s%s", name + (*name == '.'), *name ? ": " : "", text(module, "name"));
    if (figure(module, "instances") > 1)
        fprintf(out, " x%.0f", figure(module, "instances"));
    fputc('\n', out);
}

static void write_modules(const struct settings *settings, const json_t *report, FILE *out)
{
    bool asic = settings->target == TARGET_ASIC;
    bool fpga = settings_target_fpga(settings);
    const char *key = asic ? "area_um2" : fpga ? "luts" : "cells";
    const json_t *modules = json_object_get(report, "modules");
    double total = figure(report, key);
    fprintf(out, "\nModules of %.0f%% or more: all copies, with what they contain\n",
            100 * LEAST_SHARE);
    fprintf(out, "  %9s %6s %10s\n", asic ? "um2" : fpga ? "LUTs" : "cells", "share", "flip-flops");
    for (size_t at = 0; at < json_array_size(modules); at++) {
        double size = sum_within(modules, json_array_get(modules, at), key);
        if (size < LEAST_SHARE * total || size == 0)
            continue;
        fprintf(out, "  %9.0f %5.1f%% %10.0f  ", size, 100 * size / total,
                sum_within(modules, json_array_get(modules, at), "flip_flops"));
        write_label(modules, at, out);
    }
}

static void write_rams(const json_t *rams, FILE *out)
{
    fprintf(out, "\nRAMs, each with one write port and one read port\n  %6s %6s %6s %9s\n",
            "copies", "depth", "width", "bits");
    for (size_t at = 0; at < json_array_size(rams); at++) {
        const json_t *ram = json_array_get(rams, at);
        double copies = figure(ram, "instances");
        double depth = figure(ram, "depth");
        double width = figure(ram, "width");
        fprintf(out, "  %6.0f %6.0f %6.0f %9.0f  %s\n", copies, depth, width,
                copies * depth * width, text(ram, "path"));
    }
}

static void write_path(const json_t *path, FILE *out)
{
    const json_t *signals = json_object_get(path, "signals");
    if (!signals)
        return;
    fprintf(out, "\nCritical path, through %.0f gates\n", figure(path, "gates"));
    for (size_t at = 0; at < json_array_size(signals); at++)
        fprintf(out, "  %6.2f ns  %s\n", figure(json_array_get(signals, at), "arrival_ns"),
                text(json_array_get(signals, at), "signal"));
}

void synth_write_text(const struct flow *flow, json_t *report, FILE *out)
{
    const struct settings *settings = flow->settings;
    write_heading(flow, out);
    write_totals(settings, report, out);
    write_modules(settings, report, out);
    write_rams(json_object_get(report, "rams"), out);
    write_path(json_object_get(report, "critical_path"), out);
    fprintf(out, "\nLeft out:  %s\n", text(report, "left_out"));
    fprintf(out, "RTL:       %s (hash %08" PRIx64 ")\n", flow->sources->folder,
            flow->sources->hash >> 32);
    fprintf(out, "Made by:   Yosys %s%s\n", text(report, "yosys"),
            json_is_true(json_object_get(report, "cached")) ? ", earlier: this is from the cache"
                                                            : "");
    fprintf(out, "Netlist:   %s/netlist.v, beside the scripts and logs\n", flow->folder);
    fprintf(out, "Run again: cd %s && yosys -s %s.ys%s\n", flow->folder, flow_target(settings),
            settings->target == TARGET_ASIC ? " && sta -exit timing.tcl" : "");
}
