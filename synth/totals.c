#include "synth/totals.h"

#include <math.h>
#include <stdlib.h>

#include "synth/ram_cost.h"
#include "synth/report_keys.h"
#include "util/fail.h"
#include "util/utf8.h"

static const char *ram_source(const struct macros *macros)
{
    return macros->count > 0 ? "macros" : "estimate";
}

/* `used` gets the number of each macro that there is in the RAM. */
static torus_status tile(const struct flow *flow, const struct macros *macros,
                         struct ram_shape shape, struct ram_cost *cost, json_t *used)
{
    int *uses = calloc((size_t)macros->count, sizeof *uses);
    if (!uses)
        return out_of_memory();
    torus_status status = ram_of_macros(shape, &flow->library, macros, cost, uses);
    for (int at = 0; at < macros->count; at++)
        if (uses[at] > 0) {
            json_auto_t *name = text_to_json(macros->list[at].name);
            json_object_set_new(used, json_string_value(name), json_integer(uses[at]));
        }
    free(uses);
    return status;
}

static json_t *describe(const struct ram_cost *cost, const char *built_from, json_t *used)
{
    const struct ram_timing *timing = &cost->timing;
    enum clock_edge edge = timing->reads_on[FALLING_EDGE] ? FALLING_EDGE : RISING_EDGE;
    double setup = -INFINITY;
    for (int input = 0; input < RAM_INPUTS; input++)
        setup = fmax(setup, timing->setup[input][TYPICAL_POINT]);
    return json_pack("{ss sO sf sf ss sf}", "built_from", built_from, "macros", used,
                     "area_each_um2", cost->area, "access_ns", timing->access[edge][TYPICAL_POINT],
                     "access_edge", edge == RISING_EDGE ? "rising" : "falling", "setup_ns", setup);
}

/* `ram` is one of flow->rams. The caller releases `*description` in any case. */
static torus_status build(const struct flow *flow, const struct macros *macros, json_t *ram,
                          struct ram_timing *timing, json_t **description)
{
    struct ram_shape shape = {(int)figure(ram, "depth"), (int)figure(ram, "width")};
    struct ram_cost cost = ram_estimate(shape, &flow->library);
    json_t *used = json_object();
    torus_status status = macros->count > 0 ? tile(flow, macros, shape, &cost, used) : TORUS_OK;
    struct ram_cost registers = ram_of_flip_flops(shape, &flow->library);
    bool is_registers = registers.area < cost.area;
    if (is_registers) {
        cost = registers;
        json_object_clear(used);
    }
    if (flow->settings->ram_access_ns > 0)
        ram_timing_set_access(&cost.timing, flow->settings->ram_access_ns);
    *timing = cost.timing;
    *description = describe(&cost, is_registers ? "flip_flops" : ram_source(macros), used);
    json_decref(used);
    return status;
}

static torus_status describe_rams(const struct flow *flow, const struct macros *macros,
                                  json_t *rams, struct ram_timing *timings)
{
    const char *cell = NULL;
    json_t *shape = NULL;
    json_object_foreach(flow->rams, cell, shape)
    {
        json_t *description = NULL;
        torus_status status = build(flow, macros, shape, timings++, &description);
        for (size_t at = 0; at < json_array_size(rams) && status == TORUS_OK; at++)
            if (has_text(json_array_get(rams, at), "cell", cell) &&
                json_object_update(json_array_get(rams, at), description) != 0)
                status = failure(TORUS_BAD_INPUT,
                                 "the area or the timing of %s is no finite number\n"
                                 "  Check the figures in the Liberty files.",
                                 cell);
        json_decref(description);
        TRY(status);
    }
    return TORUS_OK;
}

/* `part` is the whole report, which has no path, or one of its modules. */
static void add_areas(json_t *part, const json_t *rams, bool has_areas)
{
    const char *path = text(part, "path");
    double area = 0;
    for (size_t at = 0; at < json_array_size(rams); at++) {
        const json_t *ram = json_array_get(rams, at);
        if (!path || has_text(ram, "path", path))
            area += figure(ram, "instances") * figure(ram, "area_each_um2");
    }
    json_object_update_new(
        part,
        json_pack("{so? so?}", "ram_area_um2", has_areas ? json_real(area) : NULL, "total_area_um2",
                  has_areas ? json_real(area + figure(part, "area_um2")) : NULL));
}

static json_t *count_macros(const json_t *rams)
{
    json_t *counts = json_object();
    for (size_t at = 0; at < json_array_size(rams); at++) {
        const json_t *ram = json_array_get(rams, at);
        const char *name = NULL;
        json_t *count = NULL;
        json_object_foreach(json_object_get(ram, "macros"), name, count)
        {
            double sum = figure(counts, name) + figure(ram, "instances") * json_number_value(count);
            json_object_set_new(counts, name, json_integer((json_int_t)sum));
        }
    }
    return counts;
}

torus_status totals_add(const struct flow *flow, const struct macros *macros, json_t *report,
                        struct ram_timing *timings)
{
    bool asic = flow->settings->target == TARGET_ASIC;
    json_t *rams = json_object_get(report, "rams");
    if (asic)
        TRY(describe_rams(flow, macros, rams, timings));
    add_areas(report, rams, asic);
    json_t *modules = json_object_get(report, "modules");
    for (size_t at = 0; at < json_array_size(modules); at++)
        add_areas(json_array_get(modules, at), rams, asic);
    json_t *source = json_pack("{ss? so?}", "ram_source", asic ? ram_source(macros) : NULL,
                               "ram_macros", asic ? count_macros(rams) : NULL);
    return json_object_update_new(report, source) == 0 ? TORUS_OK : out_of_memory();
}
