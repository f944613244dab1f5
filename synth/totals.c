/* Chooses how each RAM is built, and adds the RAMs to the figures of the logic. */
#include "synth/ram_cost.h"
#include "synth/report.h"
#include "util/fail.h"
#include "util/json.h"

static const char *ram_source(const struct macros *macros)
{
    return macros->count > 0 ? "macros" : "estimate";
}

/* `used` gets the number of each macro that there is in the RAM. */
static torus_status tile(const struct flow *flow, const struct macros *macros,
                         struct ram_shape shape, struct ram_cost *cost, json_t *used)
{
    int *uses = NULL;
    ALLOCATE(uses, macros->count);
    torus_status status = ram_of_macros(shape, &flow->library, macros, cost, uses);
    for (int at = 0; at < macros->count; at++)
        if (uses[at] > 0)
            add_to_count(used, macros->list[at].name, uses[at]);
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

/* For one of flow->rams. Describes it in each of the report's `rams` that is of that cell. */
static torus_status build(const struct flow *flow, const struct macros *macros, const char *cell,
                          const json_t *rams, struct ram_timing *timing)
{
    const json_t *box = json_object_get(flow->rams, cell);
    struct ram_shape shape = {(int)figure(box, "depth"), (int)figure(box, "width")};
    struct ram_cost cost = ram_estimate(shape, &flow->library);
    json_auto_t *used = json_object();
    if (macros->count > 0)
        TRY(tile(flow, macros, shape, &cost, used));
    struct ram_cost registers = ram_of_flip_flops(shape, &flow->library);
    bool is_registers = registers.area < cost.area;
    if (is_registers) {
        cost = registers;
        json_object_clear(used);
    }
    if (flow->settings->ram_access_ns > 0)
        ram_timing_set_access(&cost.timing, flow->settings->ram_access_ns);
    if (timing)
        *timing = cost.timing;
    json_auto_t *description =
        describe(&cost, is_registers ? "flip_flops" : ram_source(macros), used);
    FOR_EACH_ELEMENT (ram, rams)
        if (is(ram, "cell", cell) && json_object_update(ram, description) != 0)
            return failure(TORUS_BAD_INPUT,
                           "the area or the timing of %s is no finite number\n"
                           "  Check the figures in the Liberty files.",
                           cell);
    return TORUS_OK;
}

/* `part` is the whole report, which has no path, or one of its modules. */
static void add_areas(json_t *part, const json_t *rams, bool has_areas)
{
    double area = has_areas ? 0 : NAN;
    FOR_EACH_ELEMENT (ram, rams)
        if (!json_object_get(part, "path") || is(ram, "path", string(part, "path")))
            area += figure(ram, "instances") * figure(ram, "area_each_um2");
    json_object_set_new(part, "ram_area_um2", real_to_json(area));
    json_object_set_new(part, "total_area_um2", real_to_json(area + figure(part, "area_um2")));
}

static json_t *count_macros(const json_t *rams)
{
    json_t *counts = json_object();
    FOR_EACH_ELEMENT (ram, rams)
        FOR_EACH_PAIR (name, count, json_object_get(ram, "macros"))
            add_to_count(counts, name,
                         (json_int_t)figure(ram, "instances") * json_integer_value(count));
    return counts;
}

torus_status totals_add(const struct flow *flow, const struct macros *macros, json_t *report,
                        struct ram_timing *timings)
{
    bool asic = flow->settings->target == TARGET_ASIC;
    const json_t *rams = json_object_get(report, "rams");
    FOR_EACH_PAIR (cell, box, asic ? flow->rams : NULL)
        TRY(build(flow, macros, cell, rams, timings ? timings++ : NULL));
    add_areas(report, rams, asic);
    FOR_EACH_ELEMENT (module, json_object_get(report, "modules"))
        add_areas(module, rams, asic);
    json_t *source = json_pack("{ss? so?}", "ram_source", asic ? ram_source(macros) : NULL,
                               "ram_macros", asic ? count_macros(rams) : NULL);
    return json_object_update_new(report, source) == 0 ? TORUS_OK : out_of_memory();
}
