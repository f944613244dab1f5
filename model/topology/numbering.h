/* Numbers the ports of all of a topology's routers in one row. */
#ifndef TORUS_TOPOLOGY_NUMBERING_H
#define TORUS_TOPOLOGY_NUMBERING_H

#include <stddef.h>

#include "model/topology/topology.h"

struct port_count {
    size_t all, most; /* on one router */
};

/* Router r's ports are first[r] to first[r + 1] - 1. With NULL it only counts. */
struct port_count ports_number(const struct topology *topology, uint32_t *first);

#endif
