#include "synth/size.h"

#include <stdlib.h>
#include <string.h>

#include "synth/origins.h"
#include "util/fail.h"

struct tally {
    json_int_t instances, cells, flip_flops, luts, block_rams, ram_bits;
    double area, flip_flop_area;
};

/* The instances that differ only in the indices of their path. */
struct group {
    char *path;
    const char *module;
    struct tally tally;
};

struct count {
    const struct flow *flow;
    json_t *rtl_json;
    struct circuit rtl, netlist;
    struct origin *origins;
    int origin_count;

    struct group *groups;
    int *group_of; /* by instance */
    int group_count;
    struct tally total;
    json_t *cell_types, *rams, *signals;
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
    const json_t *name =
        json_object_get(json_object_get(instance->module, "attributes"), "hdlname");
    const char *text = json_is_string(name) ? json_string_value(name) : instance->type;
    return text + (*text == '\\');
}

static void add_one(json_t *object, const char *key)
{
    json_object_set_new(object, key,
                        json_integer(json_integer_value(json_object_get(object, key)) + 1));
}

static void count_ram(struct count *count, struct group *group, const char *type)
{
    json_int_t depth = 0;
    json_int_t width = 0;
    if (json_unpack(count->flow->rams, "{s{sIsI}}", type, "depth", &depth, "width", &width) != 0)
        return;
    group->tally.ram_bits += depth * width;
    count->total.ram_bits += depth * width;

    char key[PATH_MAX];
    snprintf(key, sizeof key, "%s %s", group->path, type);
    if (!json_object_get(count->rams, key))
        json_object_set_new(count->rams, key,
                            json_pack("{ss ss sI sI}", "cell", type, "path", group->path, "depth",
                                      depth, "width", width));
    add_one(json_object_get(count->rams, key), "instances");
}

static torus_status group_instances(struct count *count)
{
    count->group_count = 0;
    count->groups = calloc((size_t)count->rtl.instance_count, sizeof *count->groups);
    count->group_of = calloc((size_t)count->rtl.instance_count, sizeof *count->group_of);
    if (!count->groups || !count->group_of)
        return out_of_memory();
    for (int at = 0; at < count->rtl.instance_count; at++) {
        const struct instance *instance = &count->rtl.instances[at];
        char *path = without_indices(instance->path);
        if (!path)
            return out_of_memory();
        int index = 0;
        while (index < count->group_count && strcmp(count->groups[index].path, path) != 0)
            index++;
        if (index < count->group_count)
            free(path);
        else
            count->groups[count->group_count++] =
                (struct group){.path = path, .module = module_name(count, instance)};
        count->group_of[at] = index;
        count->groups[index].tally.instances++;
        count_ram(count, &count->groups[index], instance->type);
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

static torus_status count_cells(struct count *count)
{
    for (int at = 0; at < count->origin_count; at++) {
        const struct origin *origin = &count->origins[at];
        if (json_object_get(count->flow->rams, origin->type_name))
            continue;
        TRY(check_mapped(count->flow->settings, origin));
        tally_cell(&count->total, origin->type);
        tally_cell(&count->groups[count->group_of[origin->instance]].tally, origin->type);
        add_one(count->cell_types, origin->type_name);
        if (origin->signal && origin->type->kind != CELL_FLIP_FLOP)
            json_object_set_new(count->signals, origin->cell,
                                signal_name(&count->rtl, origin->signal));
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
    return strcmp(((const struct group *)left)->path, ((const struct group *)right)->path);
}

static torus_status write_json(const struct flow *flow, const char *name, const json_t *json)
{
    struct new_file file;
    TRY(new_file_open_in(&file, flow->folder, name));
    json_dumpf(json, file.file, JSON_INDENT(1) | JSON_SORT_KEYS);
    return new_file_commit(&file);
}

static torus_status write_size(struct count *count)
{
    json_t *modules = json_array();
    qsort(count->groups, (size_t)count->group_count, sizeof *count->groups, path_order);
    for (const struct group *group = count->groups; group < count->groups + count->group_count;
         group++)
        json_array_append_new(
            modules, with_figures(json_pack("{ss ss sI}", "name", group->module, "path",
                                            group->path, "instances", group->tally.instances),
                                  count->flow, &group->tally));
    json_t *rams = json_array();
    const char *key = NULL;
    json_t *ram = NULL;
    json_object_foreach(count->rams, key, ram)
    {
        json_array_append(rams, ram);
    }
    json_t *size = with_figures(json_object(), count->flow, &count->total);
    bool whole =
        json_object_update_new(size, json_pack("{sO so so}", "cell_types", count->cell_types,
                                               "rams", rams, "modules", modules)) == 0;
    torus_status status = whole ? write_json(count->flow, "size.json", size) : out_of_memory();
    json_decref(size);
    return status;
}

static torus_status measure(struct count *count)
{
    const struct flow *flow = count->flow;
    TRY(flow_read_design(flow, "rtl.json", &count->rtl_json));
    TRY(circuit_read(count->rtl_json, &flow->library, flow->rams, &count->rtl));
    TRY(circuit_read(flow->netlist, &flow->library, flow->rams, &count->netlist));
    TRY(origins_find(&count->rtl, &count->netlist, &flow->library, &count->origins,
                     &count->origin_count));
    TRY(group_instances(count));
    TRY(count_cells(count));
    TRY(write_json(flow, "signals.json", count->signals));
    return write_size(count);
}

torus_status size_measure(const struct flow *flow)
{
    struct count count = {
        .flow = flow, .cell_types = json_object(), .rams = json_object(), .signals = json_object()};
    torus_status status = measure(&count);
    for (int at = 0; at < count.group_count; at++)
        free(count.groups[at].path);
    free(count.groups);
    free(count.group_of);
    free(count.origins);
    circuit_release(&count.rtl);
    circuit_release(&count.netlist);
    json_decref(count.rtl_json);
    json_decref(count.cell_types);
    json_decref(count.rams);
    json_decref(count.signals);
    return status;
}
