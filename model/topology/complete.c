/* A link between every two of n nodes. */
#include "model/topology/topology.h"

static struct facts facts(const struct topology *topology)
{
    int n = topology->n;
    return (struct facts){
        .links = (int64_t)n * (n - 1) / 2,
        .degree = n - 1,
        .radix = n,
        .diameter = 1,
        .mean_distance = 1,
        .connectivity = n - 1,
        .bisection = (int64_t)n * n / 4,
    };
}

static int ports(const struct topology *topology, int router)
{
    (void)router;
    return topology->n - 1;
}

static struct end peer(const struct topology *topology, int router, int port)
{
    (void)topology;
    return other_at_port(router, port);
}

const struct family complete_family = {
    .name = "complete",
    .example = "16",
    .parameters = {{'n', 2, 0}},
    .facts = facts,
    .ports = ports,
    .peer = peer,
    .stub = &crossbar_family,
};
