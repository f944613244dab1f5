/* A complete binary tree of n nodes. Node i has the children 2i + 1 and 2i + 2. */
#include <math.h>

#include "model/topology/topology.h"

enum { PARENT_PORT = 2 };

static torus_status shape(struct topology *topology)
{
    int n = topology->nodes = topology->routers = topology->n;
    if (n <= MAX_TOPOLOGY_NODES && (n & (n + 1)) != 0)
        return topology_refuse(topology, "A complete binary tree has 2^b - 1 nodes.",
                               (1 << lround(log2(n + 1))) - 1);
    return TORUS_OK;
}

/* The link above a subtree is on the paths between its nodes and all the others. */
static struct facts facts(const struct topology *topology)
{
    int n = topology->n;
    struct facts facts = {
        .links = n - 1, .degree = n > 3 ? 3 : 2, .connectivity = 1, .bisection = 1};
    facts.radix = facts.degree + 1;
    for (int below = n / 2, links = 2; below > 0; below /= 2, links *= 2) {
        facts.diameter += 2;
        facts.mean_distance += 2.0 * links * below * (n - below) / n / (n - 1);
    }
    return facts;
}

static int ports(const struct topology *topology, int router)
{
    (void)topology;
    return PARENT_PORT + (router > 0);
}

static struct end peer(const struct topology *topology, int router, int port)
{
    if (port == PARENT_PORT)
        return (struct end){(router - 1) / 2, (router - 1) % 2};
    int child = 2 * router + 1 + port;
    return child < topology->n ? (struct end){child, PARENT_PORT} : NO_END;
}

const struct family tree_family = {
    .name = "tree",
    .example = "15",
    .parameters = {{'n', 3, 0}},
    .shape = shape,
    .facts = facts,
    .ports = ports,
    .peer = peer,
    .stub = &fattree_family,
};
