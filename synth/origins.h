/* Where in the RTL each cell of a flat netlist comes from.
 *
 * Mapping leaves no names on gates. A cell belongs to the instance that first computes its signal,
 * or the inverse; if the RTL has no such signal, to that of the nearest cell that it feeds. */
#ifndef TORUS_SYNTH_ORIGINS_H
#define TORUS_SYNTH_ORIGINS_H

#include "synth/circuit.h"

struct origin {
    const char *cell; /* its name in the netlist */
    const char *type_name;
    const struct cell_type *type;
    json_t *connections;
    int instance;             /* in the RTL */
    const struct net *signal; /* a named net of the RTL with its signal, or NULL */
};

/* One for each cell of the netlist's top. The caller frees `*origins`. */
torus_status origins_find(const struct circuit *rtl, const struct circuit *netlist,
                          const struct library *library, struct origin **origins, int *count);

#endif
