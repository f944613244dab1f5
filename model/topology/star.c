/* Node 0 has a link to each of the other n - 1. */
#include "model/topology/topology.h"

/* Textbooks give a bisection of 1, since all traffic passes the one node in the middle. */
static struct facts facts(const struct topology *topology)
{
    int n = topology->n;
    return (struct facts){
        .links = n - 1,
        .degree = n - 1,
        .radix = n,
        .diameter = 2,
        .mean_distance = 2.0 * (n - 1) / n,
        .connectivity = 1,
        .bisection = 1,
        .bisection_is = CONVENTION,
    };
}

static int ports(const struct topology *topology, int router)
{
    return router == 0 ? topology->n - 1 : 1;
}

static struct end peer(const struct topology *topology, int router, int port)
{
    (void)topology;
    return router == 0 ? (struct end){port + 1, 0} : (struct end){0, router - 1};
}

const struct family star_family = {
    .name = "star",
    .example = "16",
    .parameters = {{'n', 3, 0}},
    .facts = facts,
    .ports = ports,
    .peer = peer,
    .stub = &crossbar_family,
};
