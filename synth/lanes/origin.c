/* Where a cell or a net of a netlist is in the RTL. */
#include <stdio.h>

#include "synth/flow.h"
#include "synth/lanes/logic.h"

/* The attribute is a list such as "rtl/a.sv:0.0-0.0|rtl/a.sv:12.3-14.9|techmap.v:7.1-7.9". */
static void find_line(const json_t *object, struct origin *origin)
{
    const char *source =
        json_string_value(json_object_get(json_object_get(object, "attributes"), "src"));
    bool has_no_label = is(object, "type", "$assert") && figure(object, "hide_name") > 0;
    while (source && !origin->line[0] && (source = strstr(source, RTL_COPY "/"))) {
        source += strlen(RTL_COPY "/");
        size_t file = strcspn(source, ":");
        if (!source[file])
            return;

        /* An assertion with no label begins where the statement before it ends, so its end says
         * more. */
        const char *line = source + file + 1;
        if (has_no_label && strchr(line, '-'))
            line = strchr(line, '-') + 1;
        if (*line != '0')
            snprintf(origin->line, sizeof origin->line, "%.*s:%.*s", (int)file, source,
                     (int)strspn(line, "0123456789"), line);
    }
}

/* Yosys writes "$flatten\u_a.\u_b.$assert$rtl/b.sv:7$12", or "u_a.u_b.state_q[2]$_DFF_P_". */
static void add_name(const char *name, struct origin *origin)
{
    size_t length = strlen(origin->name);
    if (length > 0 && length + 1 < sizeof origin->name)
        origin->name[length++] = '.';
    if (strncmp(name, "$flatten", strlen("$flatten")) == 0)
        name += strlen("$flatten");
    for (; *name && *name != '$' && length + 1 < sizeof origin->name; name++)
        if (*name != '\\')
            origin->name[length++] = *name;
    origin->name[length - (length > 0 && origin->name[length - 1] == '.')] = '\0';
}

/* What is inside a library's cell goes by that cell. */
struct origin cell_origin(const struct logic *logic, const struct cell *cell)
{
    struct origin origin = {0};
    const json_t *outer_cells = json_object_get(logic->circuit.instances[0].module, "cells");
    find_line(cell->json, &origin);
    find_line(json_object_get(outer_cells, cell->instance->path), &origin);
    add_name(cell->instance->path, &origin);
    add_name(cell->name, &origin);
    return origin;
}

struct origin net_origin(const struct logic *logic, int net)
{
    struct origin origin = {0};
    const struct net *named = &logic->circuit.nets[net];
    if (!named->name)
        return origin;
    const struct instance *instance = &logic->circuit.instances[named->named_in];
    find_line(json_object_get(json_object_get(instance->module, "netnames"), named->name), &origin);
    add_name(instance->path, &origin);
    add_name(named->name, &origin);
    return origin;
}
