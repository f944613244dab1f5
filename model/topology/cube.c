/* Rings, arrays, meshes, tori and hypercubes. Port 2d goes up axis d, and port 2d + 1 down it. */
#include <math.h>
#include <sys/param.h>

#include "model/topology/topology.h"

/* Without sizes, it has n axes of k nodes. */
static torus_status shape(struct topology *topology)
{
    const struct family *family = topology->family;
    int k = family == &hypercube_family ? 2 : topology->k;
    int n = family->takes_sizes ? topology->n : MAX(topology->n, 1);
    if (n > MAX_TOPOLOGY_AXES)
        return failure(TORUS_BAD_INPUT, "has too many axes\n  Use %d at most.", MAX_TOPOLOGY_AXES);
    for (; topology->axes < n; topology->axes++)
        topology->axis[topology->axes] = (struct topology_axis){k, true};
    topology->nodes = 1;
    for (int at = 0; at < topology->axes; at++) {
        topology->axis[at].is_ring &= family == &torus_family || family == &ring_family;
        topology->nodes = capped_product(topology->nodes, topology->axis[at].size);
    }
    topology->routers = topology->nodes;
    return TORUS_OK;
}

static int64_t links_across(struct topology_axis axis, int nodes)
{
    return (int64_t)(nodes / axis.size) * (1 + axis.is_ring);
}

/* Cuts across the axis where that is cheapest. If its size is odd, the middle plane is left to
 * be halved in the same way. */
static void bisect(const struct topology *topology, struct facts *facts)
{
    int64_t spent = 0;
    unsigned left = 0;
    for (int at = 0; at < topology->axes; at++)
        left |= (unsigned)(topology->axis[at].size > 1) << at;
    facts->bisection = NEVER;
    for (int nodes = topology->nodes; left;) {
        unsigned best = (unsigned)__builtin_ctz(left);
        for (unsigned at = best; at < (unsigned)topology->axes; at++) {
            struct topology_axis axis = topology->axis[at];
            if (!(left >> at & 1))
                continue;
            if (axis.size % 2 == 0 || axis.size == nodes)
                facts->bisection = MIN(facts->bisection, spent + links_across(axis, nodes));
            if (links_across(axis, nodes) < links_across(topology->axis[best], nodes))
                best = at;
        }
        int64_t across = links_across(topology->axis[best], nodes);
        if (spent == 0 && facts->bisection > across)
            facts->bisection_is = UPPER_BOUND;
        spent += across;
        nodes /= topology->axis[best].size;
        left &= ~(1U << best);
    }
}

static struct facts facts(const struct topology *topology)
{
    int nodes = topology->nodes;
    if (nodes == 1)
        return crossbar_facts(topology);
    struct facts facts = {0};
    int64_t narrowest = NEVER;
    for (int at = 0; at < topology->axes; at++) {
        struct topology_axis axis = topology->axis[at];
        double k = axis.size;
        if (axis.size == 1)
            continue;
        facts.links += axis.is_ring ? nodes : nodes - nodes / axis.size;
        facts.degree += axis.is_ring || axis.size > 2 ? 2 : 1;
        facts.diameter += axis.is_ring ? axis.size / 2 : axis.size - 1;
        facts.mean_distance += axis.is_ring ? floor(k * k / 4) / k : (k * k - 1) / (3 * k);
        facts.connectivity += 1 + axis.is_ring;
        narrowest = MIN(narrowest, links_across(axis, nodes));
    }
    facts.radix = facts.degree + 1;
    facts.mean_distance = mean_of_distinct(topology, facts.mean_distance);
    facts.connectivity = (int)MIN(facts.connectivity, narrowest);
    bisect(topology, &facts);
    return facts;
}

static int ports(const struct topology *topology, int router)
{
    (void)router;
    return 2 * topology->axes;
}

static int stride_of(const struct topology *topology, int axis)
{
    int stride = 1;
    while (axis-- > 0)
        stride *= topology->axis[axis].size;
    return stride;
}

static struct end peer(const struct topology *topology, int router, int port)
{
    struct topology_axis axis = topology->axis[port / 2];
    int stride = stride_of(topology, port / 2);
    int from = router / stride % axis.size;
    int to = from + (port % 2 == 0 ? 1 : -1);
    if (axis.size == 1 || (!axis.is_ring && (to < 0 || to == axis.size)))
        return NO_END;
    return (struct end){router + ((to + axis.size) % axis.size - from) * stride, port ^ 1};
}

static int escape_vcs(const struct network_settings *settings)
{
    return settings->fabric.escape == ESCAPE_DATELINE ? 2 : 1;
}

static int least_vcs(const struct network_settings *settings)
{
    return escape_vcs(settings) + (settings->routing == ROUTING_ADAPTIVE);
}

/* A dateline gives the lower half of the VCs to packets that have yet to wrap round. */
static struct way ordered_way(const struct network_settings *settings, int port, bool wraps)
{
    bool is_escape = settings->routing == ROUTING_ADAPTIVE;
    int count = is_escape ? escape_vcs(settings) : settings->fabric.vcs;
    bool is_ring = settings->topology.axis[port / 2].is_ring;
    bool is_bubble = is_ring && settings->fabric.escape == ESCAPE_BUBBLE;
    unsigned vcs = first_vcs(count);
    if (is_ring && !is_bubble)
        vcs &= wraps ? first_vcs(count / 2) : ~first_vcs(count / 2);
    return (struct way){port, vcs, is_escape, is_bubble};
}

/* Half-way ties fall as in SPEC H2. */
static int route(const struct network_settings *settings, int router, const struct trip *trip,
                 struct way *ways)
{
    const struct topology *topology = &settings->topology;
    unsigned adaptive = first_vcs(settings->fabric.vcs) & ~first_vcs(escape_vcs(settings));
    struct way ordered = {0};
    int count = 0;
    for (int at = 0, target = trip->target; router != target; at++) {
        int size = topology->axis[at].size;
        int ahead = target % size - router % size;
        router /= size;
        target /= size;
        if (ahead == 0)
            continue;
        bool up = topology->axis[at].is_ring
                      ? (ahead < 0 ? ahead + size : ahead) <= (size - trip->is_from_odd) / 2
                      : ahead > 0;
        if (count == 0)
            ordered = ordered_way(settings, 2 * at + !up, up != (ahead > 0));
        if (!ordered.is_escape)
            break;
        ways[count++] = (struct way){.port = 2 * at + !up, .vcs = adaptive};
    }
    ways[count] = ordered;
    return count + 1;
}

static struct end cut(const struct topology *topology, int router, int port)
{
    int stride = stride_of(topology, port / 2);
    return (struct end){router / stride % topology->axis[port / 2].size * stride, port};
}

static double uniform_load(const struct topology *topology)
{
    double most = 0;
    for (int at = 0; at < topology->axes; at++) {
        double k = topology->axis[at].size;
        most = fmax(most, floor(k * k / 4) / k / (1 + topology->axis[at].is_ring));
    }
    return most;
}

#define CUBE(its_name, its_example)                                                                \
    .name = (its_name), .example = (its_example), .shape = shape, .facts = facts, .ports = ports,  \
    .peer = peer, .routings = ROUTES_BOTH_WAYS, .route = route, .least_vcs = least_vcs,            \
    .cut = cut, .uniform_load = uniform_load

const struct family ring_family = {CUBE("ring", "16"), .parameters = {{'k', 2, 0}}};
const struct family array_family = {CUBE("array", "16"), .parameters = {{'k', 2, 0}}};
const struct family hypercube_family = {CUBE("hypercube", "6"), .parameters = {{'n', 1, 0}}};
const struct family mesh_family = {CUBE("mesh", "8x8"), .parameters = {{'k', 2, 0}, {'n', 1, 0}},
                                   .takes_sizes = true};
const struct family torus_family = {CUBE("torus", "8x8x8"),
                                    .parameters = {{'k', 2, 0}, {'n', 1, 0}}, .takes_sizes = true};
