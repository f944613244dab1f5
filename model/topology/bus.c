/* n nodes on one shared link, with no router. */
#include "model/topology/topology.h"

static torus_status shape(struct topology *topology)
{
    topology->nodes = topology->n;
    return TORUS_OK;
}

static struct facts facts(const struct topology *topology)
{
    (void)topology;
    return (struct facts){
        .links = 1,
        .degree = 1,
        .radix = NO_FIGURE,
        .diameter = 1,
        .mean_distance = 1,
        .connectivity = 1,
        .bisection = 1,
    };
}

const struct family bus_family = {
    .name = "bus",
    .example = "16",
    .parameters = {{'n', 2, 0}},
    .shape = shape,
    .facts = facts,
    .stub = &crossbar_family,
};
