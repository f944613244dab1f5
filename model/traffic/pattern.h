/* Who sends to whom, as docs/guide/traffic.md defines it. */
#ifndef TORUS_TRAFFIC_PATTERN_H
#define TORUS_TRAFFIC_PATTERN_H

#include "model/common/network_settings.h"
#include "model/common/traffic_settings.h"

/* Whether each node, but for a hot spot's background, sends all its packets to one node. */
static inline bool pattern_is_fixed(enum pattern pattern)
{
    return pattern != PATTERN_UNIFORM && pattern != PATTERN_ALLTOALL &&
           pattern != PATTERN_NEXT_GROUP &&
           (pattern <= PATTERN_LINEFILL || pattern == PATTERN_NONE);
}

/* NO_NODE if the node sends nothing. */
int pattern_fixed_destination(const struct network_settings *network,
                              const struct traffic_settings *traffic, int node);

/* The nodes that follow the pattern, dead ones included. The others send uniform traffic. */
int pattern_foreground_nodes(const struct network_settings *network,
                             const struct traffic_settings *traffic);
bool pattern_is_background(const struct network_settings *network,
                           const struct traffic_settings *traffic, int node);

/* Where a node's packet number `index` goes. There are two nodes or more. */
int pattern_alltoall_destination(const struct network_settings *network, int node, int64_t index);

#endif
