#include "synth/design.h"

#include <sys/param.h>

#include "util/json.h"

#define STRAY_BIT "a bit is neither a constant nor a net of its module"

json_int_t design_count_nets(json_t *module)
{
    json_int_t last = NET_ONE;
    json_int_t most = NET_ONE;
    FOR_EACH_PAIR (name, wire, json_object_get(module, "netnames")) {
        const json_t *bits = json_object_get(wire, "bits");
        most += (json_int_t)json_array_size(bits);
        FOR_EACH_ELEMENT (bit, bits)
            last = MAX(last, json_integer_value(bit));
    }
    return MIN(last, most) + 1;
}

static bool has_stray_bit(const json_t *bits, json_int_t nets)
{
    FOR_EACH_ELEMENT (bit, bits)
        if (!json_is_string(bit) &&
            (json_integer_value(bit) < FIRST_NET || json_integer_value(bit) >= nets))
            return true;
    return false;
}

static const char *cell_fault(json_t *cell, json_int_t nets)
{
    FOR_EACH_PAIR (pin, bits, json_object_get(cell, "connections"))
        if (has_stray_bit(bits, nets))
            return STRAY_BIT;
    return json_is_string(json_object_get(cell, "type")) ? NULL : "a cell has no type";
}

static const char *module_fault(json_t *module)
{
    json_int_t nets = design_count_nets(module);
    FOR_EACH_PAIR (name, wire, json_object_get(module, "netnames"))
        if (has_stray_bit(json_object_get(wire, "bits"), nets))
            return STRAY_BIT;
    FOR_EACH_PAIR (name, port, json_object_get(module, "ports")) {
        if (!json_is_string(json_object_get(port, "direction")))
            return "a port has no direction";
        if (has_stray_bit(json_object_get(port, "bits"), nets))
            return STRAY_BIT;
    }
    const char *fault = NULL;
    FOR_EACH_PAIR (name, cell, json_object_get(module, "cells"))
        fault = fault ? fault : cell_fault(cell, nets);
    return fault;
}

const char *design_fault(json_t *design)
{
    json_t *modules = json_object_get(design, "modules");
    const char *fault = json_object_get(modules, "torus_node") ? NULL : "there is no torus_node";
    FOR_EACH_PAIR (name, module, modules)
        fault = fault ? fault : module_fault(module);
    return fault;
}
