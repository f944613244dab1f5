/* What the faults leave of a network, worked out once so that routing a packet takes few steps. */
#ifndef TORUS_WORK_DAMAGE_H
#define TORUS_WORK_DAMAGE_H

#include <stddef.h>

#include "settings.h"
#include "torus/torus.h"

enum { DEAD = -1 };

/* A group is a largest set of live nodes that live links connect. A tree of links spans each. */
struct site {
    uint8_t reach[PORTS]; /* live links in a row out of each port, at most 255 */
    int32_t group;        /* or DEAD */
    int32_t parent, depth;
};

struct damage {
    const struct settings *settings;
    int order[DIMENSIONS]; /* of SPEC R4 */
    struct site *sites;
    int32_t *live, *group_sizes;
    int live_count, group_count, largest_group;
    uint16_t (*dead_below)[DIMENSIONS]; /* a summed-volume table of each dimension's dead links */
};

/* Gives NULL if there are no faults. `settings` must outlive it. */
torus_status damage_new(const struct settings *settings, struct damage **damage);
void damage_free(struct damage *damage);

/* An upper bound on what it allocates for each node. */
size_t damage_node_bytes(void);

/* These two take NULL. */
static inline bool damage_is_dead(const struct damage *damage, int node)
{
    return damage && damage->sites[node].group == DEAD;
}

static inline bool damage_separates(const struct damage *damage, int node, int other)
{
    return damage && damage->sites[node].group != damage->sites[other].group;
}

/* Whether every path that follows the hints is alive. */
bool damage_spares_box(const struct damage *damage, struct place from, struct place to,
                       unsigned hints);

#endif
