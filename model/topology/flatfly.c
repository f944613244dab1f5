/* The flattened butterfly, or k-ary n-flat: k nodes on each router of a grid with n - 1 axes of k,
 * in which every line is a complete graph. */
#include "model/topology/topology.h"

static torus_status shape(struct topology *topology)
{
    topology->nodes = capped_power(topology->k, topology->n);
    topology->routers = topology->nodes / topology->k;
    topology->router_nodes = topology->k;
    return TORUS_OK;
}

static int ports(const struct topology *topology, int router)
{
    (void)router;
    return (topology->n - 1) * (topology->k - 1);
}

/* The best cut parts the routers by their numbers (Lindsey's theorem). With an odd k it goes on
 * through the middle plane. */
static struct facts facts(const struct topology *topology)
{
    int k = topology->k;
    int degree = ports(topology, 0);
    int64_t bisection = 0;
    for (int lines = topology->routers / k; lines > 0; lines = k % 2 ? lines / k : 0)
        bisection += lines * ((int64_t)k * k / 4);
    return (struct facts){
        .links = (int64_t)topology->routers * degree / 2,
        .degree = degree,
        .radix = degree + k,
        .diameter = topology->n - 1,
        .mean_distance = mean_of_distinct(topology, (double)degree / k),
        .connectivity = degree,
        .bisection = bisection,
    };
}

static struct end peer(const struct topology *topology, int router, int port)
{
    int others = topology->k - 1;
    int stride = capped_power(topology->k, port / others);
    int from = router / stride % topology->k;
    struct end to = other_at_port(from, port % others);
    return (struct end){router + (to.router - from) * stride, port - port % others + to.port};
}

static int least_vcs(const struct network_settings *settings)
{
    return 1 + (settings->routing == ROUTING_ADAPTIVE);
}

/* Lowest axis first, which for adaptive packets is the escape on VC 0. */
static int route(const struct network_settings *settings, int router, const struct trip *trip,
                 struct way *ways)
{
    int k = settings->topology.k;
    unsigned vcs = first_vcs(settings->fabric.vcs);
    int count = 0;
    for (int first = 0, to = trip->target; router != to; first += k - 1, router /= k, to /= k)
        if (router % k != to % k)
            ways[count++] =
                (struct way){.port = first + port_to_other(router % k, to % k), .vcs = vcs & ~1U};
    if (settings->routing != ROUTING_ADAPTIVE) {
        ways[0].vcs = vcs;
        return 1;
    }
    ways[count] = (struct way){.port = ways[0].port, .vcs = 1, .is_escape = true};
    return count + 1;
}

static struct end cut(const struct topology *topology, int router, int port)
{
    int stride = capped_power(topology->k, port / (topology->k - 1));
    return (struct end){router / stride % topology->k * stride, port};
}

const struct family flatfly_family = {
    .name = "flatfly",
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
    .least_vcs = least_vcs,
    .cut = cut,
};
