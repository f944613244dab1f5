/* What all families have in common. */
#include "model/topology/topology.h"

#include <stddef.h>
#include <sys/param.h>

const char *const switch_defaults[] = {
    "inject_fifos", "1", "receive_fifos", "1", "transfers", "1", "speedup", "2", NULL};

int topology_entry(const struct topology *topology, int node)
{
    const struct family *family = topology->family;
    return family->entry ? family->entry(topology, node) : node / topology->router_nodes;
}

int topology_exit(const struct topology *topology, int node)
{
    const struct family *family = topology->family;
    return family->exit ? family->exit(topology, node) : node / topology->router_nodes;
}

struct trip topology_trip(const struct topology *topology, int source, int destination)
{
    int sum = 0;
    for (int axis = 0; axis < topology->axes; source /= topology->axis[axis++].size)
        sum += source % topology->axis[axis].size;
    return (struct trip){.destination = destination,
                         .target = topology_exit(topology, destination),
                         .via = NO_GROUP,
                         .is_from_odd = sum % 2};
}

bool topology_has_rings(const struct topology *topology)
{
    for (int axis = 0; axis < topology->axes; axis++)
        if (topology->axis[axis].is_ring && topology->axis[axis].size > 1)
            return true;
    return false;
}

int topology_shift(const struct topology *topology, int node, bool half_way)
{
    int shifted = 0;
    for (int axis = 0, stride = 1; axis < topology->axes; stride *= topology->axis[axis++].size) {
        int size = topology->axis[axis].size;
        shifted += (node / stride + (half_way ? (size + 1) / 2 - 1 : 1)) % size * stride;
    }
    return shifted;
}

int capped_product(int64_t one, int64_t other)
{
    return (int)MIN(one * other, MAX_TOPOLOGY_NODES + 1);
}

int capped_power(int base, int exponent)
{
    int power = 1;
    while (exponent-- > 0 && power <= MAX_TOPOLOGY_NODES)
        power = capped_product(power, base);
    return power;
}

double mean_of_distinct(const struct topology *topology, double mean)
{
    return mean * topology->nodes / (topology->nodes - 1);
}

struct port_count ports_number(const struct topology *topology, uint32_t *first)
{
    struct port_count count = {0};
    if (first)
        first[0] = 0;
    for (int router = 0; router < topology->routers; router++) {
        size_t ports = (size_t)topology->family->ports(topology, router);
        count.all += ports;
        count.most = MAX(count.most, ports);
        if (first)
            first[router + 1] = (uint32_t)count.all;
    }
    return count;
}
