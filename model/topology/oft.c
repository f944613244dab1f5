/* The two-level orthogonal fat tree. Its spines are the lines of the projective plane of order
 * k - 1, and each point is two leaves with k nodes. Any two leaves so share a spine. */
#include <sys/param.h>

#include "model/topology/topology.h"

enum { LARGEST_K = 200 }; /* the next has more than MAX_TOPOLOGY_NODES */

static int points_of(const struct topology *topology)
{
    return topology->k * (topology->k - 1) + 1;
}

static bool is_prime(int number)
{
    for (int divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return false;
    return true;
}

static torus_status shape(struct topology *topology)
{
    int k = topology->k;
    int nearest = MIN(k, LARGEST_K);
    for (int step = 1; !is_prime(nearest - 1); step++)
        nearest += step % 2 ? -step : step;
    if (nearest != k)
        return topology_refuse(topology, "Here k - 1 must be a prime below 200.", nearest);
    topology->nodes = 2 * points_of(topology) * k;
    topology->routers = 3 * points_of(topology);
    topology->router_nodes = k;
    return TORUS_OK;
}

/* A point's line, or a line's point: (x, y) is on (s, b) if y + b = sx, which is symmetric. The
 * last q + 1 of each are at infinity. */
static struct end incident(int q, int element, int port)
{
    int x = element / q;
    int y = element % q;
    if (x < q)
        return port < q ? (struct end){port * q + (port * x + q - y) % q, x}
                        : (struct end){q * q + x, y};
    int slope = element - q * q;
    if (slope < q)
        return port < q ? (struct end){slope * q + port, q} : (struct end){q * q + q, slope};
    return (struct end){q * q + port, q};
}

static int ports(const struct topology *topology, int router)
{
    return router < 2 * points_of(topology) ? topology->k : 2 * topology->k;
}

/* Leaves 2i and 2i + 1 are point i. */
static struct end peer(const struct topology *topology, int router, int port)
{
    int leaves = 2 * points_of(topology);
    if (router < leaves) {
        struct end line = incident(topology->k - 1, router / 2, port);
        return (struct end){leaves + line.router, 2 * line.port + router % 2};
    }
    struct end point = incident(topology->k - 1, router - leaves, port / 2);
    return (struct end){2 * point.router + port % 2, point.port};
}

/* Parts the lower leaves from the upper, and puts each spine with most of its own. */
static int64_t some_bisection(const struct topology *topology)
{
    int points = points_of(topology);
    int64_t links = 0;
    for (int spine = 2 * points; spine < topology->routers; spine++) {
        int low = 0;
        for (int port = 0; port < 2 * topology->k; port++)
            low += peer(topology, spine, port).router < points;
        links += MIN(low, 2 * topology->k - low);
    }
    return links;
}

static struct facts facts(const struct topology *topology)
{
    int k = topology->k;
    return (struct facts){
        .links = topology->nodes,
        .degree = 2 * k,
        .radix = 2 * k,
        .diameter = 2,
        .mean_distance = 2.0 * (topology->nodes - k) / (topology->nodes - 1),
        .connectivity = k,
        .bisection = some_bisection(topology),
        .bisection_is = UPPER_BOUND,
    };
}

const struct family oft_family = {
    .name = "oft",
    .example = "4",
    .parameters = {{'k', 3, 0}},
    .shape = shape,
    .facts = facts,
    .ports = ports,
    .peer = peer,
    .stub = &fattree_family,
};
