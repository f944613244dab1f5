#include "model/topology/numbering.h"

#include <sys/param.h>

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
