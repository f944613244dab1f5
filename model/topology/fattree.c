/* The k-ary n-tree: n levels of k^(n-1) switches, with k nodes on each of the lowest. Ports below k
 * go down. A link above level l changes digit l of a switch's number within its level. */
#include "model/topology/topology.h"

struct spot {
    int level, number;
    int span; /* k^level: the leaves below it */
};

static int width_of(const struct topology *topology)
{
    return topology->nodes / topology->k;
}

static struct spot spot_of(const struct topology *topology, int router)
{
    int level = router / width_of(topology);
    return (struct spot){level, router % width_of(topology), capped_power(topology->k, level)};
}

static torus_status shape(struct topology *topology)
{
    topology->nodes = capped_power(topology->k, topology->n);
    if (topology->nodes <= MAX_TOPOLOGY_NODES)
        topology->routers = topology->n * width_of(topology);
    topology->router_nodes = topology->k;
    return TORUS_OK;
}

static struct facts facts(const struct topology *topology)
{
    int k = topology->k;
    int n = topology->n;
    double mean = 0;
    for (int level = 1; level < n; level++)
        mean += 2 * (1 - (double)capped_power(k, level) / topology->nodes);
    return (struct facts){
        .links = (int64_t)(n - 1) * topology->nodes,
        .degree = n > 2 ? 2 * k : k,
        .radix = 2 * k,
        .diameter = 2 * (n - 1),
        .mean_distance = mean_of_distinct(topology, mean),
        .connectivity = k,
        .bisection = width_of(topology) / 2 * k,
    };
}

static int ports(const struct topology *topology, int router)
{
    (void)router;
    return 2 * topology->k;
}

static struct end peer(const struct topology *topology, int router, int port)
{
    int k = topology->k;
    struct spot spot = spot_of(topology, router);
    bool up = port >= k;
    if (spot.level == (up ? topology->n - 1 : 0))
        return NO_END;
    int weight = up ? spot.span : spot.span / k;
    int digit = spot.number / weight % k;
    int beside = router + (port % k - digit) * weight;
    return up ? (struct end){beside + width_of(topology), digit}
              : (struct end){beside - width_of(topology), k + digit};
}

/* Up to a common ancestor, then down. The destination's digits choose the way up, so that no two
 * destinations share a link down; an adaptive packet only starts its search there. */
static int route(const struct network_settings *settings, int router, const struct trip *trip,
                 struct way *ways)
{
    int k = settings->topology.k;
    struct spot spot = spot_of(&settings->topology, router);
    int digit = trip->destination / spot.span % k;
    unsigned vcs = first_vcs(settings->fabric.vcs);
    if (spot.number / spot.span == trip->target / spot.span) {
        ways[0] = (struct way){.port = digit, .vcs = vcs};
        return 1;
    }
    int count = settings->routing == ROUTING_ADAPTIVE ? k : 1;
    for (int at = 0; at < count; at++)
        ways[at] = (struct way){.port = k + (digit + at) % k, .vcs = vcs};
    return count;
}

/* All links out of a subtree, or all into it. */
static struct end cut(const struct topology *topology, int router, int port)
{
    struct spot spot = spot_of(topology, router);
    return (struct end){router - spot.number % spot.span, port < topology->k ? port : topology->k};
}

static double uniform_load(const struct topology *topology)
{
    return 1 - 1.0 / width_of(topology);
}

const struct family fattree_family = {
    .name = "fattree",
    .example = "k=4,n=3",
    .parameters = {{'k', 2, 0}, {'n', 2, 0}},
    .shape = shape,
    .facts = facts,
    .ports = ports,
    .peer = peer,
    .routings = ROUTES_BOTH_WAYS,
    .is_switched = true,
    .defaults = switch_defaults,
    .route = route,
    .cut = cut,
    .uniform_load = uniform_load,
};
