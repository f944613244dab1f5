/* The Dragonfly: ah + 1 groups of a routers, each with p nodes and h global links. A group is a
 * complete graph, and so are the groups. A router's a - 1 local ports come first. */
#ifndef TORUS_TOPOLOGY_DRAGONFLY_H
#define TORUS_TOPOLOGY_DRAGONFLY_H

#include "model/topology/topology.h"

static inline bool is_dragonfly(const struct topology *topology)
{
    return topology->family == &dragonfly_family;
}

static inline int dragonfly_groups(const struct topology *topology)
{
    return topology->a * topology->h + 1;
}

static inline bool port_is_global(const struct topology *topology, int port)
{
    return is_dragonfly(topology) && port >= topology->a - 1;
}

/* Where the link from one group to another begins. */
struct end dragonfly_gate(const struct topology *topology, int from_group, int to_group);

/* The first port of the path to `target`, through group `via` unless that is NO_GROUP. */
int dragonfly_port(const struct topology *topology, int router, int via, int target);
int dragonfly_hops(const struct topology *topology, int router, int via, int target);

/* The node of the group after `node`'s that has the same place there as node `index` in its own. */
int dragonfly_next_group_node(const struct topology *topology, int node, int index);

#endif
