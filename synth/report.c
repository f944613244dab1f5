/* The report for people. */
#include "synth/report.h"

#include <inttypes.h>

#include "model/settings/config.h"
#include "synth/layout.h"
#include "util/json.h"

/* Smaller modules are in the JSON only. */
static const double LEAST_SHARE = 0.01;

static void write_heading(const struct flow *flow, FILE *out)
{
    const struct synth_settings *settings = flow->settings;
    const char *const cells[] = {[TARGET_ASIC] = flow_liberty(settings, 0),
                                 [TARGET_GENERIC] = "generic gates",
                                 [TARGET_XILINX] = "a Xilinx 7-series FPGA",
                                 [TARGET_ECP5] = "a Lattice ECP5 FPGA",
                                 [TARGET_ICE40] = ("a Lattice " LAYOUT_CHIP " FPGA")};
    fprintf(out, "torus_node in %s\n", cells[settings->target]);
    for (int at = 1; settings->target == TARGET_ASIC && at < flow_liberty_count(settings); at++)
        fprintf(out, "          and %s\n", flow_liberty(settings, at));
    struct rtl_parameter parameter;
    for (size_t i = 0; hardware_parameter(flow->hardware, i, &parameter); i++) {
        const char *joint = i % 7 == 0 ? "\n" : " ";
        fprintf(out, "%s%s=%d", i > 0 ? joint : "", parameter.name, parameter.value);
    }
    fputs("\n\n", out);
}

static void write_cell_types(const json_t *types, FILE *out)
{
    const char *lead = "  primitives    ";
    FOR_EACH_PAIR (type, count, types) {
        fprintf(out, "%s %.0f %s", lead, json_number_value(count), type);
        lead = ",";
    }
    fputc('\n', out);
}

static const char *ram_source(const json_t *report)
{
    if (is(report, "ram_source", "estimate"))
        return "estimated; --ram-liberty takes real macros";
    return json_object_size(json_object_get(report, "ram_macros")) > 0
               ? "from the macros of --ram-liberty"
               : "as flip-flops, which are smaller than the macros of --ram-liberty";
}

static void write_areas(const json_t *report, FILE *out)
{
    double total = figure(report, "total_area_um2");
    double flip_flops = figure(report, "flip_flops");
    fprintf(out, "  total area     %.3g mm2 (%.0f um2)\n", total / 1e6, total);
    fprintf(out, "    RAMs         %.0f um2 for %.0f bits, %s\n", figure(report, "ram_area_um2"),
            figure(report, "ram_bits"), ram_source(report));
    fprintf(out, "    logic        %.0f um2, or %.0f NAND2 gates\n", figure(report, "area_um2"),
            figure(report, "nand2_equivalents"));
    fprintf(out, "      gates      %.0f um2 in %.0f cells\n", figure(report, "logic_um2"),
            figure(report, "cells") - flip_flops);
    fprintf(out, "      flip-flops %.0f um2 in %.0f cells\n", figure(report, "flip_flop_um2"),
            flip_flops);
}

static void write_period(const struct synth_settings *settings, const json_t *report, FILE *out)
{
    if (*string(report, "why_no_period")) {
        fprintf(out, "  clock period   none: %s\n", string(report, "why_no_period"));
        return;
    }
    double period = figure(report, "period_ns");
    fprintf(out, "  clock period   %.2f ns (%.0f MHz), ", period, 1e3 / period);
    if (settings->target == TARGET_ICE40) {
        fputs("placed and routed\n", out);
        return;
    }
    if (period == figure(report, "ram_min_period_ns"))
        fputs("which is a RAM macro's minimum period\n", out);
    else if (settings->ram_access_ns > 0)
        fprintf(out, "with a RAM access time of %g ns\n", settings->ram_access_ns);
    else
        fputs("with the RAMs' access and set-up times\n", out);
    fprintf(out, "    logic alone  %.2f ns\n", figure(report, "logic_period_ns"));
}

static void write_layout(const json_t *report, FILE *out)
{
    const json_t *wrapper = json_object_get(report, "wrapper");
    if (json_is_object(wrapper))
        fprintf(out, "  wrapper        %.0f LUTs and %.0f flip-flops, counted apart\n",
                figure(wrapper, "luts"), figure(wrapper, "flip_flops"));
    const json_t *chip = json_object_get(report, "chip");
    const json_t *cells = json_object_get(chip, "logic_cells");
    const json_t *rams = json_object_get(chip, "block_rams");
    if (json_is_object(chip))
        fprintf(out, "  whole chip     %.0f of %.0f logic cells, %.0f of %.0f block RAMs\n",
                figure(cells, "used"), figure(cells, "available"), figure(rams, "used"),
                figure(rams, "available"));
}

static void write_sizes(const struct synth_settings *settings, const json_t *report, FILE *out)
{
    double cells = figure(report, "cells");
    double flip_flops = figure(report, "flip_flops");
    if (settings->target == TARGET_ASIC) {
        write_areas(report, out);
    } else if (synth_targets_fpga(settings)) {
        fprintf(out, "  LUTs           %.0f of up to %d inputs\n", figure(report, "luts"),
                settings->target == TARGET_XILINX ? 6 : 4);
        fprintf(out, "  flip-flops     %.0f\n", flip_flops);
        write_cell_types(json_object_get(report, "cell_types"), out);
        fprintf(out, "  block RAM      %.0f blocks of %d Kibit\n", figure(report, "block_rams"),
                settings->target == TARGET_ICE40 ? 4 : 18);
    } else {
        fprintf(out, "  cells          %.0f, of which %.0f are flip-flops\n", cells, flip_flops);
    }
    if (settings->target != TARGET_ASIC)
        fprintf(out, "  RAM            %.0f bits, %s\n", figure(report, "ram_bits"),
                settings->target == TARGET_ICE40 ? "in those blocks and flip-flops"
                                                 : "counted apart");
}

static void write_interface(const struct synth_settings *settings, const json_t *figures, FILE *out)
{
    if (!json_is_object(figures))
        return;
    fprintf(out, "\nThe network interface adds %.1f%% to the logic\n",
            100 * figure(figures, "logic_share"));
    write_sizes(settings, figures, out);
}

static bool is_within(const json_t *module, const json_t *outer)
{
    const char *path = string(module, "path");
    size_t length = strlen(string(outer, "path"));
    return length == 0 || (strncmp(path, string(outer, "path"), length) == 0 &&
                           (path[length] == '.' || path[length] == '\0'));
}

static double sum_within(const json_t *modules, const json_t *outer, const char *key)
{
    double sum = 0;
    FOR_EACH_ELEMENT (module, modules)
        if (is_within(module, outer))
            sum += figure(module, key);
    return sum;
}

/* Modules are sorted by path, so those that contain one come before it. */
static void write_label(const json_t *modules, const json_t *module, FILE *out)
{
    const char *path = string(module, "path");
    const char *name = path;
    FOR_EACH_ELEMENT (outer, modules) {
        if (outer == module || !is_within(module, outer))
            continue;
        name = path + strlen(string(outer, "path"));
        fputs("  ", out);
    }
    fprintf(out, "%s%s%s", name + (*name == '.'), *name ? ": " : "", string(module, "name"));
    if (figure(module, "instances") > 1)
        fprintf(out, " x%.0f", figure(module, "instances"));
    fputc('\n', out);
}

static bool is_listed(const json_t *report, const json_t *module, const char *key)
{
    double size = sum_within(json_object_get(report, "modules"), module, key);
    return size > 0 && size >= LEAST_SHARE * figure(report, key);
}

/* The RAMs dwarf most modules, so one is listed for its share of the logic too. */
static void write_modules(const struct synth_settings *settings, const json_t *report, FILE *out)
{
    bool asic = settings->target == TARGET_ASIC;
    bool fpga = synth_targets_fpga(settings);
    const char *key = asic ? "total_area_um2" : fpga ? "luts" : "cells";
    const json_t *modules = json_object_get(report, "modules");
    fprintf(out, "\nModules of %.0f%% or more%s: all copies, with what they contain\n",
            100 * LEAST_SHARE, asic ? " of the total or the logic" : "");
    const char *heading = asic ? "total um2" : fpga ? "LUTs" : "cells";
    fprintf(out, "  %9s %6s%s %10s\n", heading, "share", asic ? " logic um2" : "", "flip-flops");
    FOR_EACH_ELEMENT (module, modules) {
        if (!is_listed(report, module, key) && !is_listed(report, module, "area_um2"))
            continue;
        double size = sum_within(modules, module, key);
        fprintf(out, "  %9.0f %5.1f%%", size, 100 * size / figure(report, key));
        if (asic)
            fprintf(out, " %9.0f", sum_within(modules, module, "area_um2"));
        fprintf(out, " %10.0f  ", sum_within(modules, module, "flip_flops"));
        write_label(modules, module, out);
    }
}

static void write_build(const json_t *ram, FILE *out)
{
    fprintf(out, "%36s%.0f um2 each, ", "", figure(ram, "area_each_um2"));
    if (!is(ram, "built_from", "macros"))
        fputs(is(ram, "built_from", "estimate") ? "as an estimated macro" : "as flip-flops", out);
    const char *lead = "as";
    FOR_EACH_PAIR (name, count, json_object_get(ram, "macros")) {
        fprintf(out, "%s %.0f x %s", lead, json_number_value(count), name);
        lead = " +";
    }
    fprintf(out, "; access %.2f ns%s, set-up %.2f ns\n", figure(ram, "access_ns"),
            is(ram, "access_edge", "falling") ? " after the falling edge" : "",
            figure(ram, "setup_ns"));
}

static void write_rams(const json_t *rams, FILE *out)
{
    fprintf(out, "\nRAMs, each with one write port and one read port\n  %6s %6s %6s %9s\n",
            "copies", "depth", "width", "bits");
    FOR_EACH_ELEMENT (ram, rams) {
        double copies = figure(ram, "instances");
        double depth = figure(ram, "depth");
        double width = figure(ram, "width");
        fprintf(out, "  %6.0f %6.0f %6.0f %9.0f  %s\n", copies, depth, width,
                copies * depth * width, string(ram, "path"));
        if (*string(ram, "built_from"))
            write_build(ram, out);
    }
}

static void write_macros(const json_t *macros, FILE *out)
{
    if (json_object_size(macros) > 0)
        fputs("\nMacros in all\n", out);
    FOR_EACH_PAIR (name, count, macros)
        fprintf(out, "  %6.0f  %s\n", json_number_value(count), name);
}

static void write_path(const struct synth_settings *settings, const json_t *path, FILE *out)
{
    const json_t *signals = json_object_get(path, "signals");
    if (!signals)
        return;
    fprintf(out, "\nCritical path, through %.0f %s\n", figure(path, "gates"),
            settings->target == TARGET_ICE40 ? "logic cells" : "gates");
    FOR_EACH_ELEMENT (point, signals)
        fprintf(out, "  %6.2f ns  %s\n", figure(point, "arrival_ns"), string(point, "signal"));
}

static void write_commands(const struct flow *flow, FILE *out)
{
    fprintf(out, "Run again: cd %s && yosys -s %s.ys", flow->folder, flow_target(flow->settings));
    if (flow->settings->target == TARGET_ASIC)
        fputs(" && sta -exit timing.tcl", out);
    if (flow->settings->target == TARGET_ICE40) {
        fputs(" && yosys -s wrap.ys &&\n          ", out);
        for (const char *const *word = (const char *[]){LAYOUT_COMMAND, NULL}; *word; word++)
            fprintf(out, " %s", *word);
    }
    fputc('\n', out);
}

void synth_write_text(const struct flow *flow, const json_t *report, FILE *out)
{
    const struct synth_settings *settings = flow->settings;
    write_heading(flow, out);
    write_sizes(settings, report, out);
    write_layout(report, out);
    write_period(settings, report, out);
    write_interface(settings, json_object_get(report, "interface"), out);
    write_modules(settings, report, out);
    write_rams(json_object_get(report, "rams"), out);
    write_macros(json_object_get(report, "ram_macros"), out);
    write_path(settings, json_object_get(report, "critical_path"), out);
    fprintf(out, "\nLeft out:  %s\n", string(report, "left_out"));
    fprintf(out, "RTL:       %s (hash %08" PRIx64 ")\n", flow->sources->folder,
            flow->sources->hash >> 32);
    fprintf(out, "Made by:   Yosys %s%s\n", string(report, "yosys"),
            json_is_true(json_object_get(report, "cached")) ? ", earlier: this is from the cache"
                                                            : "");
    fprintf(out, "Netlist:   %s/netlist.v, beside the scripts and logs\n", flow->folder);
    write_commands(flow, out);
}
