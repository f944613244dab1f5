/* What the faults leave of a network, worked out once so that routing a packet takes few steps. */
#ifndef TORUS_FAULTS_FAULT_MAP_H
#define TORUS_FAULTS_FAULT_MAP_H

#include <stddef.h>

#include "model/common/network_settings.h"
#include "torus/torus.h"

enum { DEAD = -1 };

/* Live links join the live nodes into connected components. A tree of links spans each. */
struct site {
    uint8_t reach[PORTS]; /* live links in a row out of each port, at most 255 */
    int32_t component;    /* or DEAD */
    int32_t parent, depth;
};

struct fault_map {
    const struct network_settings *settings;
    int order[DIMENSIONS]; /* of SPEC R4 */
    struct site *sites;
    int32_t *live, *component_sizes;
    int live_count, component_count, largest_component;
    uint16_t (*dead_below)[DIMENSIONS]; /* a summed-volume table of each dimension's dead links */
};

/* Gives NULL if there are no faults. `settings` must outlive it. Free it also after a failure. */
torus_status fault_map_new(const struct network_settings *settings, struct fault_map **fault_map);
void fault_map_free(struct fault_map *fault_map);

/* An upper bound on what it allocates for each node. */
size_t fault_map_node_bytes(void);

/* These two take NULL. */
static inline bool fault_map_is_dead(const struct fault_map *fault_map, int node)
{
    return fault_map && fault_map->sites[node].component == DEAD;
}

static inline bool fault_map_separates(const struct fault_map *fault_map, int node, int other)
{
    return fault_map && fault_map->sites[node].component != fault_map->sites[other].component;
}

/* Whether every path that follows the hints is alive. */
bool fault_map_spares_box(const struct fault_map *fault_map, struct place from, struct place to,
                          unsigned hints);

#endif
