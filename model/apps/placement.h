/* The node of each rank of an application. */
#ifndef TORUS_APPS_PLACEMENT_H
#define TORUS_APPS_PLACEMENT_H

#include "model/common/network_settings.h"
#include "model/faults/fault_map.h"
#include "model/faults/slab.h"

struct settings;

enum { MAX_RANKS = 1 << 24 };

struct placement {
    const struct network_settings *network;
    const char *map; /* a name, or a path */
    int ranks_per_node;
    uint32_t ranks;
    int32_t *nodes;
    bool *dead; /* by node */
};

/* Release it also after a failure. */
torus_status placement_make(const struct settings *settings, struct placement *placement);
void placement_release(struct placement *placement);

/* Refuses a rank that has no live node. `what` names it, as in "source = 70". */
torus_status placement_check(const struct placement *placement, int64_t rank, const char *what,
                             const char *text);
torus_status placement_check_rank(const struct placement *placement, int64_t rank);

/* The ranks' nodes in the network `after` a failure. A rank stays on its node if that is left, and
 * the others go to the nodes that have the fewest. `fault_map` is that network's, or NULL. The
 * caller frees `*nodes`, also after a failure. */
torus_status placement_after_failure(const struct placement *placement, struct slab slab,
                                     const struct geometry *after,
                                     const struct fault_map *fault_map, int32_t **nodes);

/* map_file.c. Sets `ranks` and `nodes`. */
torus_status placement_read_file(struct placement *placement);

#endif
