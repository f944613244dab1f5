/* nextpnr's critical path, in the names of the RTL. */
#include <fnmatch.h>

#include "synth/layout.h"
#include "synth/wrapper.h"
#include "util/fail.h"
#include "util/json.h"
#include "util/utf8.h"

enum { NAME_BYTES = 1024 };

static const json_t *net_at(const json_t *cell, const char *pin)
{
    return json_object_get(json_object_get(cell, "connections"), pin);
}

static const char *within_router(const char *name)
{
    static const char prefix[] = WRAPPED_ROUTER ".";
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : name;
}

/* nextpnr adds an ending such as _LC or _RAM to the name of the cell that it packs. */
static void unpacked_name(const json_t *step, char name[NAME_BYTES])
{
    snprintf(name, NAME_BYTES, "%s", string(json_object_get(step, "to"), "cell"));
    if (fnmatch("*_@(LC|DFFLC|RAM)", name, FNM_EXTMATCH) == 0)
        *strrchr(name, '_') = '\0';
}

/* A logic cell that has a LUT and a flip-flop is named after the LUT. */
static const char *register_in(const json_t *cells, const char *packed)
{
    const json_t *lut_output = net_at(json_object_get(cells, packed), "O");
    FOR_EACH_PAIR (name, cell, cells)
        if (json_equal(net_at(cell, "D"), lut_output))
            return name;
    return packed;
}

/* The name of a flip-flop has its type behind a $. */
static void add_point(json_t *points, const char *name, double arrival_ns)
{
    char signal[NAME_BYTES];
    snprintf(signal, sizeof signal, "%.*s", (int)strcspn(name, "$"), name);
    json_array_append_new(points, json_pack("{so sf}", "signal", text_to_json(signal), "arrival_ns",
                                            round(1e3 * arrival_ns) / 1e3));
}

torus_status layout_add_path(const struct flow *flow, const json_t *steps, json_t *report)
{
    json_auto_t *signals = NULL;
    json_auto_t *design = NULL;
    TRY(flow_read_json(flow, "signals.json", &signals));
    TRY(flow_read_json(flow, "wrapped.json", &design));
    const json_t *wrapper = json_object_get(json_object_get(design, "modules"), "wrapper");
    const json_t *cells = json_object_get(wrapper, "cells");
    json_t *points = json_array();
    json_int_t logic_cells = 0;
    double arrival_ns = 0;
    FOR_EACH_ELEMENT (step, steps) {
        arrival_ns += figure(step, "delay");
        if (is(step, "type", "routing"))
            continue;
        char cell[NAME_BYTES];
        unpacked_name(step, cell);
        bool is_logic = is(step, "type", "logic");
        logic_cells += is_logic;

        /* A carry leaves a cell beside its LUT's output, and has no name of its own. */
        if (!is_logic)
            add_point(points, within_router(register_in(cells, cell)), arrival_ns);
        else if (is(json_object_get(step, "to"), "port", "O") &&
                 *string(signals, within_router(cell)))
            add_point(points, string(signals, within_router(cell)), arrival_ns);
    }
    const json_t *first = json_array_get(points, 0);
    const json_t *last = json_array_get(points, json_array_size(points) - 1);
    json_t *path = json_pack("{ss ss sI so}", "from", string(first, "signal"), "to",
                             string(last, "signal"), "gates", logic_cells, "signals", points);
    return json_object_set_new(report, "critical_path", path) == 0 ? TORUS_OK : out_of_memory();
}
