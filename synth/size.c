/* Counts a mapped design, by kind of cell and by module. */
#include "synth/origins.h"
#include "synth/report.h"
#include "util/cache.h"
#include "util/fail.h"
#include "util/json.h"

struct tally {
    json_int_t instances, cells, flip_flops, luts, block_rams, ram_bits;
    double area, flip_flop_area;
};

/* The instances that differ only in the indices of their path. */
struct module {
    char *path;
    const char *name;
    struct tally tally;
};

struct count {
    const struct flow *flow;
    struct circuit rtl, netlist;
    struct origin *origins;
    int origin_count;
    struct module *modules;
    int *module_of; /* by instance */
    int module_count;
    struct tally total;
};

static char *without_indices(const char *path)
{
    char *plain = calloc(strlen(path) + 1, 1);
    for (char *end = plain; end && *path; path++) {
        *end++ = *path;
        size_t digits = *path == '[' ? strspn(path + 1, "0123456789") : 0;
        if (digits > 0)
            *end++ = '*';
        path += digits;
    }
    return plain;
}

static const char *module_name(const struct count *count, const struct instance *instance)
{
    if (json_object_get(count->flow->rams, instance->type))
        return "torus_ram";
    const char *name = string(json_object_get(instance->module, "attributes"), "hdlname");
    name = *name ? name : instance->type;
    return name + (*name == '\\');
}

/* `rams` has an element for each module and shape. */
static void count_ram(struct count *count, struct module *module, const char *type, json_t *rams)
{
    json_int_t depth = 0;
    json_int_t width = 0;
    if (json_unpack(count->flow->rams, "{s{sIsI}}", type, "depth", &depth, "width", &width) != 0)
        return;
    module->tally.ram_bits += depth * width;
    count->total.ram_bits += depth * width;
    FOR_EACH_ELEMENT (ram, rams)
        if (is(ram, "path", module->path) && is(ram, "cell", type)) {
            add_to_count(ram, "instances", 1);
            return;
        }
    json_array_append_new(rams, json_pack("{ss ss sI sI si}", "cell", type, "path", module->path,
                                          "depth", depth, "width", width, "instances", 1));
}

static torus_status count_instances(struct count *count, json_t *rams)
{
    count->module_count = 0;
    ALLOCATE(count->modules, count->rtl.instance_count);
    ALLOCATE(count->module_of, count->rtl.instance_count);
    for (int at = 0; at < count->rtl.instance_count; at++) {
        const struct instance *instance = &count->rtl.instances[at];
        char *path = without_indices(instance->path);
        if (!path)
            return out_of_memory();
        int index = 0;
        while (index < count->module_count && strcmp(count->modules[index].path, path) != 0)
            index++;
        if (index < count->module_count)
            free(path);
        else
            count->modules[count->module_count++] =
                (struct module){.path = path, .name = module_name(count, instance)};
        count->module_of[at] = index;
        count->modules[index].tally.instances++;
        count_ram(count, &count->modules[index], instance->type, rams);
    }
    return TORUS_OK;
}

static torus_status check_mapped(const struct synth_settings *settings, const struct origin *origin)
{
    bool left_over = origin->type_name[0] == '$' && settings->target != TARGET_GENERIC;
    if (left_over || origin->type->kind == CELL_UNKNOWN)
        return failure(TORUS_BAD_INPUT,
                       "Yosys cannot map the cell %s to the target %s, so the totals would be too "
                       "small\n  Use only logic and flip-flops: no third state, and no assertion "
                       "outside `ifdef.",
                       origin->type_name, flow_target(settings));
    if (settings->target == TARGET_ASIC && !(origin->type->area > 0))
        return failure(TORUS_BAD_INPUT,
                       "%s: the cell %s has no known area, so the totals would be too small\n"
                       "  Give it an area above 0, or mark it `dont_use : true;`.",
                       flow_library_name(settings), origin->type_name);
    return TORUS_OK;
}

static void tally_cell(struct tally *tally, const struct cell_type *type)
{
    bool is_flip_flop = type->kind == CELL_FLIP_FLOP;
    tally->cells += type->block_rams == 0;
    tally->flip_flops += is_flip_flop;
    tally->luts += type->luts;
    tally->block_rams += type->block_rams;
    tally->area += type->area;
    tally->flip_flop_area += is_flip_flop ? type->area : 0;
}

static json_t *signal_name(const struct circuit *rtl, const struct net *net)
{
    const char *path = rtl->instances[net->named_in].path;
    const char *dot = *path ? "." : "";
    return net->bit < 0 ? json_sprintf("%s%s%s", path, dot, net->name)
                        : json_sprintf("%s%s%s[%d]", path, dot, net->name, net->bit);
}

static torus_status count_cells(struct count *count, json_t *types, json_t *signals)
{
    for (int at = 0; at < count->origin_count; at++) {
        const struct origin *origin = &count->origins[at];
        if (json_object_get(count->flow->rams, origin->type_name))
            continue;
        TRY(check_mapped(count->flow->settings, origin));
        tally_cell(&count->total, origin->type);
        tally_cell(&count->modules[count->module_of[origin->instance]].tally, origin->type);
        add_to_count(types, origin->type_name, 1);
        if (origin->signal && origin->type->kind != CELL_FLIP_FLOP)
            json_object_set_new(signals, origin->cell, signal_name(&count->rtl, origin->signal));
    }
    if (count->total.cells == 0)
        return failure(TORUS_BAD_INPUT,
                       "the design has no cells\n  Check that torus_node drives its outputs.");
    return TORUS_OK;
}

/* Adds the keys that the whole and each module share. A figure that the target lacks is null. */
static json_t *with_figures(json_t *object, const struct flow *flow, const struct tally *tally)
{
    bool asic = flow->settings->target == TARGET_ASIC;
    bool fpga = synth_targets_fpga(flow->settings);
    json_object_update_new(
        object,
        json_pack("{sI sI sI so? so? so? so? so? so?}", "cells", tally->cells, "flip_flops",
                  tally->flip_flops, "ram_bits", tally->ram_bits, "area_um2",
                  asic ? json_real(tally->area) : NULL, "logic_um2",
                  asic ? json_real(tally->area - tally->flip_flop_area) : NULL, "flip_flop_um2",
                  asic ? json_real(tally->flip_flop_area) : NULL, "nand2_equivalents",
                  asic ? json_real(tally->area / library_nand(&flow->library)->area) : NULL, "luts",
                  fpga ? json_integer(tally->luts) : NULL, "block_rams",
                  fpga ? json_integer(tally->block_rams) : NULL));
    return object;
}

static int path_order(const void *left, const void *right)
{
    return strcmp(((const struct module *)left)->path, ((const struct module *)right)->path);
}

static torus_status write_json(const struct flow *flow, const char *name, const json_t *json)
{
    struct new_file file;
    TRY(new_file_open_in(&file, flow->folder, name));
    json_dumpf(json, file.file, JSON_INDENT(1) | JSON_SORT_KEYS);
    return new_file_commit(&file);
}

static json_t *modules_to_json(struct count *count)
{
    json_t *modules = json_array();
    qsort(count->modules, (size_t)count->module_count, sizeof *count->modules, path_order);
    for (int at = 0; at < count->module_count; at++) {
        const struct module *module = &count->modules[at];
        json_t *object = json_pack("{ss ss sI}", "name", module->name, "path", module->path,
                                   "instances", module->tally.instances);
        json_array_append_new(modules, with_figures(object, count->flow, &module->tally));
    }
    return modules;
}

static torus_status measure(struct count *count)
{
    const struct flow *flow = count->flow;
    json_auto_t *design = NULL;
    json_auto_t *rams = json_array();
    json_auto_t *types = json_object();
    json_auto_t *signals = json_object();
    TRY(flow_read_design(flow, "rtl.json", &design));
    TRY(circuit_read(design, &flow->library, flow->rams, &count->rtl));
    TRY(circuit_sign(&count->rtl));
    TRY(circuit_read(flow->netlist, &flow->library, flow->rams, &count->netlist));
    TRY(circuit_sign(&count->netlist));
    TRY(origins_find(&count->rtl, &count->netlist, &flow->library, &count->origins,
                     &count->origin_count));
    TRY(count_instances(count, rams));
    TRY(count_cells(count, types, signals));
    TRY(write_json(flow, "signals.json", signals));
    json_auto_t *size = json_pack("{sO sO so}", "cell_types", types, "rams", rams, "modules",
                                  modules_to_json(count));
    return size ? write_json(flow, "size.json", with_figures(size, flow, &count->total))
                : out_of_memory();
}

torus_status size_measure(const struct flow *flow)
{
    struct count count = {.flow = flow};
    torus_status status = measure(&count);
    for (int at = 0; at < count.module_count; at++)
        free(count.modules[at].path);
    free(count.modules);
    free(count.module_of);
    free(count.origins);
    circuit_release(&count.rtl);
    circuit_release(&count.netlist);
    return status;
}

/* Only a layout reads netlist.json again, and it is large. */
static const char *const *mapped_files(const struct flow *flow)
{
    static const char *const names[] = {"netlist.json", "boxes.json", "rams.ys",
                                        "netlist.v",    "area.txt",   "signals.json",
                                        "size.json",    "yosys.log",  NULL};
    return flow->settings->target == TARGET_ICE40 ? names : names + 1;
}

torus_status size_restore(struct flow *flow, bool *cached)
{
    *cached = cache_restore(flow->key, flow->folder, mapped_files(flow));
    return *cached ? flow_read_rams(flow) : flow_check(flow);
}

torus_status size_add(struct flow *flow, bool cached, json_t *report)
{
    if (!cached) {
        TRY(flow_map(flow));
        TRY(size_measure(flow));
        cache_store(flow->key, flow->folder, mapped_files(flow));
    }
    json_t *size = NULL;
    TRY(flow_read_json(flow, "size.json", &size));
    return json_object_update_new(report, size) == 0 ? TORUS_OK : out_of_memory();
}
