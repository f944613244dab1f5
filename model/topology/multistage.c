/* Omega, butterfly and Benes networks: n nodes, and stages of n / 2 two-by-two switches, with links
 * that go one way. Port p of a stage's switch s is that stage's line 2s + p. */
#include <math.h>
#include <stdlib.h>

#include "model/topology/topology.h"

static int bits_of(const struct topology *topology)
{
    return __builtin_ctz((unsigned)topology->n);
}

static int stages_of(const struct topology *topology)
{
    return topology->family == &benes_family ? 2 * bits_of(topology) - 1 : bits_of(topology);
}

static torus_status shape(struct topology *topology)
{
    int n = topology->nodes = topology->n;
    if (n <= MAX_TOPOLOGY_NODES && (n & (n - 1)) != 0)
        return topology_refuse(topology, "Two-by-two switches join 2^b nodes.",
                               1 << lround(log2(n)));
    topology->routers = stages_of(topology) * (n / 2);
    topology->router_nodes = 2;
    return TORUS_OK;
}

static struct facts facts(const struct topology *topology)
{
    int hops = stages_of(topology) - 1;
    int paths = topology->family == &benes_family ? 2 : 1;
    return (struct facts){.links = (int64_t)hops * topology->n,
                          .degree = hops > 1 ? 4 : 2,
                          .radix = 4,
                          .diameter = hops,
                          .mean_distance = hops,
                          .connectivity = paths,
                          .bisection = paths * (topology->n / 2)};
}

static int ports(const struct topology *topology, int router)
{
    (void)topology;
    (void)router;
    return 2;
}

static int shuffled(const struct topology *topology, int line)
{
    return 2 * line % topology->n + 2 * line / topology->n;
}

/* A butterfly exchanges the lowest bit with each other one, from the top down. A Benes network
 * then does so from the bottom up. */
static int exchanged(const struct topology *topology, int stage, int line)
{
    int from_middle = stage - (bits_of(topology) - 1);
    int other = abs(from_middle) + (from_middle >= 0);
    return (line ^ line >> other) & 1 ? line ^ (1 | 1 << other) : line;
}

static struct end peer(const struct topology *topology, int router, int port)
{
    int width = topology->n / 2;
    int stage = router / width;
    if (stage == stages_of(topology) - 1)
        return NO_END;
    int line = 2 * (router % width) + port;
    line = topology->family == &omega_family ? shuffled(topology, line)
                                             : exchanged(topology, stage, line);
    return (struct end){(stage + 1) * width + line / 2, line % 2};
}

static int entry(const struct topology *topology, int node)
{
    return (topology->family == &omega_family ? shuffled(topology, node) : node) / 2;
}

static int last_switch(const struct topology *topology, int node)
{
    return topology->routers - topology->n / 2 + node / 2;
}

/* Each stage reads one bit of the destination, the highest first. */
static int route(const struct network_settings *settings, int router, const struct trip *trip,
                 struct way *ways)
{
    const struct topology *topology = &settings->topology;
    int stage = router / (topology->n / 2);
    ways[0] = (struct way){.port = trip->destination >> (bits_of(topology) - 1 - stage) & 1,
                           .vcs = first_vcs(settings->fabric.vcs)};
    return 1;
}

#define STAGES(its_name)                                                                           \
    .name = (its_name), .example = "16", .parameters = {{'n', 4, 0}}, .is_one_way = true,          \
    .shape = shape, .facts = facts, .ports = ports, .peer = peer, .entry = entry,                  \
    .exit = last_switch

#define ONE_PATH                                                                                   \
    .routings = ROUTES_IN_ORDER, .is_switched = true, .defaults = switch_defaults, .route = route

const struct family omega_family = {STAGES("omega"), ONE_PATH};
const struct family butterfly_family = {STAGES("butterfly"), ONE_PATH};
const struct family benes_family = {STAGES("benes"), .stub = &fattree_family};
