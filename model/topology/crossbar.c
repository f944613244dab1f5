/* n nodes on one router. */
#include "model/topology/topology.h"

static torus_status shape(struct topology *topology)
{
    topology->nodes = topology->router_nodes = topology->n;
    topology->routers = 1;
    return TORUS_OK;
}

/* There is no link to cut, and each node of one half can talk to one of the other. */
struct facts crossbar_facts(const struct topology *topology)
{
    return (struct facts){
        .radix = topology->nodes,
        .mean_distance = topology->nodes > 1 ? 0 : NO_FIGURE,
        .connectivity = NO_FIGURE,
        .bisection = topology->nodes / 2,
        .bisection_is = CONVENTION,
    };
}

static int ports(const struct topology *topology, int router)
{
    (void)topology;
    (void)router;
    return 0;
}

const struct family crossbar_family = {
    .name = "crossbar",
    .example = "16",
    .parameters = {{'n', 2, 0}},
    .shape = shape,
    .facts = crossbar_facts,
    .ports = ports,
    .routings = ROUTES_IN_ORDER,
    .is_switched = true,
    .defaults = switch_defaults,
};
