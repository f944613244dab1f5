#include "model/faults/detour.h"

enum {
    NO_PATH = 1 << 20,  /* hops; twice this still fits */
    SIDESTEP_HOPS = 2,  /* one out of the box, and one back */
    MOST_SCANNED = 4096 /* keeps the search for a relay short on the largest networks */
};

struct path {
    unsigned hints;
    int hops;
};

/* In each dimension the usual way round or, if that is broken, the other. */
static struct path live_path(const struct fault_map *fault_map, struct place from, struct place to)
{
    const struct geometry *geometry = &fault_map->settings->geometry;
    unsigned usual = geometry_hints(geometry, from, to, fault_map->settings->hints);
    struct path path = {0};
    for (int step = 0; step < DIMENSIONS; step++) {
        int dimension = fault_map->order[step];
        if (from.at[dimension] == to.at[dimension])
            continue;
        const uint8_t *reach = fault_map->sites[geometry_node(geometry, from)].reach;
        int port = 2 * dimension + !(usual >> 2 * dimension & 1);
        if (reach[port] < geometry_hops(geometry, from, to, port))
            port ^= 1;
        int hops = geometry_hops(geometry, from, to, port);
        if (reach[port] < hops)
            return (struct path){.hops = NO_PATH};
        path.hints |= 1U << port;
        path.hops += hops;
        from.at[dimension] = to.at[dimension];
    }
    return path;
}

struct search {
    const struct fault_map *fault_map;
    struct place from, to;
    int unbroken_hops; /* without the faults */
    int relay, hops;   /* the best so far */
};

static void try_relay(struct search *search, int node)
{
    if (node == NO_NODE || search->hops <= search->unbroken_hops)
        return;
    struct place relay = geometry_place(&search->fault_map->settings->geometry, node);
    int hops = live_path(search->fault_map, search->from, relay).hops;
    if (hops >= search->hops)
        return;
    hops += live_path(search->fault_map, relay, search->to).hops;
    if (hops < search->hops) {
        search->relay = node;
        search->hops = hops;
    }
}

/* A relay at a corner of the box changes the order of the dimensions. One beside a corner moves
 * the path over by a line. */
static void try_corners(struct search *search)
{
    const struct geometry *geometry = &search->fault_map->settings->geometry;
    for (int corner = 0; corner < 1 << DIMENSIONS; corner++) {
        struct place place;
        for (int axis = 0; axis < DIMENSIONS; axis++)
            place.at[axis] = (corner >> axis & 1 ? search->to : search->from).at[axis];
        int node = geometry_node(geometry, place);
        try_relay(search, node);
        for (int port = 0; port < PORTS; port++)
            try_relay(search, geometry_neighbor(geometry, node, port));
    }
}

/* An odd stride does not keep to a few planes of a network whose sides are powers of 2. */
static void try_everywhere(struct search *search)
{
    int nodes = geometry_nodes(&search->fault_map->settings->geometry);
    int stride = (nodes + MOST_SCANNED - 1) / MOST_SCANNED | 1;
    for (int node = 0; node < nodes; node += stride)
        try_relay(search, node);
}

/* NO_NODE if none is found. */
static int lone_relay(const struct fault_map *fault_map, struct place from, struct place to)
{
    const struct geometry *geometry = &fault_map->settings->geometry;
    struct search search = {fault_map, from, to, .relay = NO_NODE, .hops = NO_PATH};
    unsigned usual = geometry_hints(geometry, from, to, fault_map->settings->hints);
    for (int port = 0; port < PORTS; port++)
        if (usual >> port & 1)
            search.unbroken_hops += geometry_hops(geometry, from, to, port);
    try_corners(&search);
    if (search.hops > search.unbroken_hops + SIDESTEP_HOPS)
        try_everywhere(&search);
    return search.relay;
}

/* The last node that one leg reaches on the path through the component's tree. The next node always
 * is one, so each relay is nearer along the tree than the one before it. */
static int relay_on_tree(const struct fault_map *fault_map, int from, int to)
{
    const struct geometry *geometry = &fault_map->settings->geometry;
    const struct site *sites = fault_map->sites;
    struct place start = geometry_place(geometry, from);
    int relay = NO_NODE;
    for (int near = from, far = to; near != far;) {
        if (sites[far].depth >= sites[near].depth) {
            if (live_path(fault_map, start, geometry_place(geometry, far)).hops < NO_PATH)
                return far;
            far = sites[far].parent;
        } else {
            near = sites[near].parent;
            if (live_path(fault_map, start, geometry_place(geometry, near)).hops < NO_PATH)
                relay = near;
        }
    }
    return relay;
}

struct leg detour_leg(const struct fault_map *fault_map, int from, int to)
{
    const struct geometry *geometry = &fault_map->settings->geometry;
    struct place start = geometry_place(geometry, from);
    struct place end = geometry_place(geometry, to);
    struct path direct = live_path(fault_map, start, end);
    if (direct.hops < NO_PATH)
        return (struct leg){to, direct.hints};
    int relay = lone_relay(fault_map, start, end);
    if (relay == NO_NODE)
        relay = relay_on_tree(fault_map, from, to);
    return (struct leg){relay, live_path(fault_map, start, geometry_place(geometry, relay)).hints};
}
