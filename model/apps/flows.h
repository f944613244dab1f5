/* A user's table of steady flows. */
#ifndef TORUS_APPS_FLOWS_H
#define TORUS_APPS_FLOWS_H

#include "model/apps/placement.h"
#include "model/faults/fault_map.h"

enum { MAX_FLOWS = 1000000 };

struct steady_flow {
    double load;
    uint32_t source_rank, destination_rank;
    int32_t source, destination;
    long line;
};

/* In the order of the file. */
struct flow_table {
    struct steady_flow *flows;
    uint32_t count;
};

/* Free `flows` also after a failure. `fault_map` may be NULL. */
torus_status flow_table_load(const struct settings *settings, const struct fault_map *fault_map,
                             struct flow_table *table);

#endif
