#include "model/topology/dragonfly.h"

#include <math.h>
#include <stddef.h>

static torus_status shape(struct topology *topology)
{
    int groups = capped_product(topology->a, topology->h) + 1;
    topology->routers = capped_product(groups, topology->a);
    topology->nodes = capped_product(topology->routers, topology->p);
    topology->router_nodes = topology->p;
    return TORUS_OK;
}

static int ports(const struct topology *topology, int router)
{
    (void)router;
    return topology->a - 1 + topology->h;
}

/* A group's global link j goes j + 1 groups further. */
struct end dragonfly_gate(const struct topology *topology, int from_group, int to_group)
{
    int link = to_group - from_group - 1;
    if (link < 0)
        link += dragonfly_groups(topology);
    return (struct end){from_group * topology->a + link / topology->h,
                        topology->a - 1 + link % topology->h};
}

static struct end peer(const struct topology *topology, int router, int port)
{
    int group = router / topology->a;
    int place = router % topology->a;
    if (!port_is_global(topology, port)) {
        struct end other = other_at_port(place, port);
        return (struct end){router - place + other.router, other.port};
    }
    int link = place * topology->h + port - (topology->a - 1);
    return dragonfly_gate(topology, (group + link + 1) % dragonfly_groups(topology), group);
}

int dragonfly_port(const struct topology *topology, int router, int via, int target)
{
    int a = topology->a;
    int group = router / a;
    int next_group = via != NO_GROUP ? via : target / a;
    struct end gate =
        next_group == group ? (struct end){target, 0} : dragonfly_gate(topology, group, next_group);
    return gate.router == router ? gate.port
                                 : port_to_other(router - group * a, gate.router - group * a);
}

int dragonfly_hops(const struct topology *topology, int router, int via, int target)
{
    const int stops[] = {via, target / topology->a};
    int hops = 0;
    for (int at = 0; at < 2; at++) {
        int group = router / topology->a;
        if (stops[at] == NO_GROUP || stops[at] == group)
            continue;
        hops += 1 + (dragonfly_gate(topology, group, stops[at]).router != router);
        router = dragonfly_gate(topology, stops[at], group).router;
    }
    return hops + (router != target);
}

int dragonfly_next_group_node(const struct topology *topology, int node, int index)
{
    int size = topology->a * topology->p;
    return (node - node % size + size + index % size) % topology->nodes;
}

/* Two global links in a row lead to the same place in a group up to h - 1 further or back. That is
 * shorter than some paths of three. This counts those that start in one group. */
static int64_t shortcuts(const struct topology *topology)
{
    int groups = dragonfly_groups(topology);
    int64_t count = 0;
    for (int place = 0; place < topology->a; place++)
        for (int further = 1 - topology->h; further < topology->h; further++) {
            int target = (further + groups) % groups * topology->a + place;
            count += dragonfly_hops(topology, place, NO_GROUP, target) == 3;
        }
    return count;
}

/* The cut parts the groups. If their number is odd, it goes through the middle one. */
static struct facts facts(const struct topology *topology)
{
    int64_t a = topology->a;
    int64_t others = dragonfly_groups(topology) - 1;
    int degree = ports(topology, 0);
    int64_t saved = shortcuts(topology);
    int64_t from_group = a * (a - 1) + others * (a * a + 2 * a * (a - 1)) - saved;
    int64_t through_middle = others % 2 ? 0 : a * a / 4 + a % 2 * topology->h / 2;
    int64_t half = (others + 1) / 2;
    return (struct facts){
        .links = (int64_t)topology->routers * degree / 2,
        .degree = degree,
        .radix = degree + topology->p,
        .diameter = a > 1 ? 3 : 1,
        .mean_distance =
            mean_of_distinct(topology, (double)from_group / (double)(a * topology->routers)),
        .connectivity = degree,
        .bisection = half * half + through_middle,
        .bisection_is = a > 1 ? UPPER_BOUND : EXACT,
    };
}

static int least_vcs(const struct network_settings *settings)
{
    return settings->routing == ROUTING_MIN ? 2 : settings->routing == ROUTING_PAR ? 4 : 3;
}

/* A packet keeps off one of the top VCs for each global link after this hop. The highest VC that it
 * may take so holds only packets that are no further from their end, and always drains. */
static int route(const struct network_settings *settings, int router, const struct trip *trip,
                 struct way *ways)
{
    const struct topology *topology = &settings->topology;
    int port = dragonfly_port(topology, router, trip->via, trip->target);
    int ahead = trip->may_turn          ? 3
                : trip->via != NO_GROUP ? 2
                                        : router / topology->a != trip->target / topology->a;
    ahead -= port_is_global(topology, port);
    ways[0] = (struct way){.port = port, .vcs = first_vcs(settings->fabric.vcs - ahead)};
    return 1;
}

/* A local link serves its two routers' nodes, and the global links at either end. */
static double uniform_load(const struct topology *topology)
{
    double p = topology->p;
    double group = p * topology->a;
    double local = topology->a > 1 ? p * p + 2 * p * topology->h * group : 0;
    return fmax(group * group, local) / topology->nodes;
}

/* Those of Jiang, Kim and Dally: packets of 10 flits, and VCs of 32 flits on local links. */
static const char *const defaults[] = {
    "link_bytes",   "16", "chunks",        "5", "vc_tokens", "16",
    "link_delay",   "10", "transfers",     "1", "speedup",   "2",
    "inject_fifos", "1",  "receive_fifos", "1", NULL};

const struct family dragonfly_family = {
    .name = "dragonfly",
    .example = "p=4,a=8,h=4",
    .parameters = {{'p', 1, 4}, {'a', 1, 8}, {'h', 1, 4}},
    .shape = shape,
    .facts = facts,
    .ports = ports,
    .peer = peer,
    .routings = (2U << ROUTING_RES) - (1U << ROUTING_MIN),
    .is_switched = true,
    .defaults = defaults,
    .route = route,
    .least_vcs = least_vcs,
    .uniform_load = uniform_load,
};
