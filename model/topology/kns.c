/* KNS: a grid with n axes of k nodes, in which a crossbar joins each line. The nodes' routers come
 * first, with port d to the crossbar of axis d. Then come the crossbars, axis by axis. */
#include <sys/param.h>

#include "model/topology/topology.h"

static int lines_of(const struct topology *topology)
{
    return topology->nodes / topology->k;
}

static torus_status shape(struct topology *topology)
{
    topology->nodes = capped_power(topology->k, topology->n);
    if (topology->nodes > MAX_TOPOLOGY_NODES)
        return TORUS_OK;
    topology->routers = topology->nodes + topology->n * lines_of(topology);
    for (; topology->axes < topology->n; topology->axes++)
        topology->axis[topology->axes].size = topology->k;
    return TORUS_OK;
}

static struct facts facts(const struct topology *topology)
{
    int k = topology->k;
    int n = topology->n;
    int64_t bisection = 0;
    for (int lines = lines_of(topology); lines > 0; lines = k % 2 ? lines / k : 0)
        bisection += lines * (k / 2);
    return (struct facts){
        .links = (int64_t)n * topology->nodes,
        .degree = MAX(n, k),
        .radix = MAX(n + 1, k),
        .diameter = 2 * n,
        .mean_distance = mean_of_distinct(topology, 2.0 * n * (k - 1) / k),
        .connectivity = n,
        .bisection = bisection,
        .bisection_is = n == 1 || k == 2 ? EXACT : UPPER_BOUND,
    };
}

static int ports(const struct topology *topology, int router)
{
    return router < topology->nodes ? topology->n : topology->k;
}

static int axis_of_crossbar(const struct topology *topology, int router)
{
    return (router - topology->nodes) / lines_of(topology);
}

static struct end peer(const struct topology *topology, int router, int port)
{
    int k = topology->k;
    if (router < topology->nodes) {
        int stride = capped_power(k, port);
        int line = router / stride / k * stride + router % stride;
        return (struct end){topology->nodes + port * lines_of(topology) + line,
                            router / stride % k};
    }
    int axis = axis_of_crossbar(topology, router);
    int stride = capped_power(k, axis);
    int line = router % lines_of(topology);
    return (struct end){(line / stride * k + port) * stride + line % stride, axis};
}

/* Lowest axis first. */
static int route(const struct network_settings *settings, int router, const struct trip *trip,
                 struct way *ways)
{
    const struct topology *topology = &settings->topology;
    int k = topology->k;
    int port = 0;
    if (router >= topology->nodes)
        port = trip->target / capped_power(k, axis_of_crossbar(topology, router)) % k;
    else
        for (int to = trip->target; router % k == to % k; router /= k, to /= k)
            port++;
    ways[0] = (struct way){.port = port, .vcs = first_vcs(settings->fabric.vcs)};
    return 1;
}

static double uniform_load(const struct topology *topology)
{
    return 1 - 1.0 / topology->k;
}

const struct family kns_family = {
    .name = "kns",
    .example = "k=4,n=2",
    .parameters = {{'k', 2, 0}, {'n', 1, 0}},
    .shape = shape,
    .facts = facts,
    .ports = ports,
    .peer = peer,
    .routings = ROUTES_IN_ORDER,
    .is_switched = true,
    .defaults = switch_defaults,
    .route = route,
    .uniform_load = uniform_load,
};
