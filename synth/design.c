#include "synth/design.h"

#include <stdbool.h>
#include <sys/param.h>

#define STRAY_BIT "a bit is neither a constant nor a net of its module"

json_int_t design_count_nets(json_t *module)
{
    json_int_t last = NET_ONE;
    json_int_t most = NET_ONE;
    const char *name = NULL;
    json_t *wire = NULL;
    json_object_foreach(json_object_get(module, "netnames"), name, wire)
    {
        const json_t *bits = json_object_get(wire, "bits");
        most += (json_int_t)json_array_size(bits);
        for (size_t at = 0; at < json_array_size(bits); at++)
            last = MAX(last, json_integer_value(json_array_get(bits, at)));
    }
    return MIN(last, most) + 1;
}

static bool has_stray_bit(const json_t *bits, json_int_t nets)
{
    for (size_t at = 0; at < json_array_size(bits); at++) {
        const json_t *bit = json_array_get(bits, at);
        if (!json_is_string(bit) &&
            (json_integer_value(bit) < FIRST_NET || json_integer_value(bit) >= nets))
            return true;
    }
    return false;
}

static const char *cell_fault(json_t *cell, json_int_t nets)
{
    const char *pin = NULL;
    json_t *bits = NULL;
    json_object_foreach(json_object_get(cell, "connections"), pin, bits)
    {
        if (has_stray_bit(bits, nets))
            return STRAY_BIT;
    }
    return json_is_string(json_object_get(cell, "type")) ? NULL : "a cell has no type";
}

static const char *module_fault(json_t *module)
{
    json_int_t nets = design_count_nets(module);
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach(json_object_get(module, "netnames"), name, member)
    {
        if (has_stray_bit(json_object_get(member, "bits"), nets))
            return STRAY_BIT;
    }
    json_object_foreach(json_object_get(module, "ports"), name, member)
    {
        if (!json_is_string(json_object_get(member, "direction")))
            return "a port has no direction";
        if (has_stray_bit(json_object_get(member, "bits"), nets))
            return STRAY_BIT;
    }
    const char *fault = NULL;
    json_object_foreach(json_object_get(module, "cells"), name, member)
    {
        fault = fault ? fault : cell_fault(member, nets);
    }
    return fault;
}

const char *design_fault(json_t *design)
{
    json_t *modules = json_object_get(design, "modules");
    const char *fault = json_object_get(modules, "torus_node") ? NULL : "there is no torus_node";
    const char *name = NULL;
    json_t *module = NULL;
    json_object_foreach(modules, name, module)
    {
        fault = fault ? fault : module_fault(module);
    }
    return fault;
}
