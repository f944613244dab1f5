/* Routes round faults, as docs/guide/faults.md describes them. */
#ifndef TORUS_FAULTS_DETOUR_H
#define TORUS_FAULTS_DETOUR_H

#include "model/faults/fault_map.h"

/* What one header can do. */
struct leg {
    int stop; /* the destination, or a relay that goes on from there by a leg of its own */
    unsigned hints;
};

/* The first leg between two nodes of one component. Its dimension-ordered path is alive. */
struct leg detour_leg(const struct fault_map *fault_map, int from, int to);

#endif
