#include "model/common/wiring.h"

int fault_node(const struct geometry *geometry, struct fault fault)
{
    return geometry_node(geometry, (struct place){{fault.at[0], fault.at[1], fault.at[2]}});
}

bool wiring_node_is_dead(const struct network_settings *settings, int node)
{
    for (int at = 0; at < settings->dead_nodes.count; at++)
        if (fault_node(&settings->geometry, settings->dead_nodes.list[at]) == node)
            return true;
    return false;
}

int wiring_neighbor(const struct network_settings *settings, int node, int port)
{
    int neighbor = geometry_neighbor(&settings->geometry, node, port);
    if (wiring_node_is_dead(settings, node) || wiring_node_is_dead(settings, neighbor))
        return NO_NODE;
    for (int at = 0; at < settings->dead_links.count; at++) {
        struct fault fault = settings->dead_links.list[at];
        int end = fault_node(&settings->geometry, fault);
        if ((end == node && fault.port == port) || (end == neighbor && fault.port == (port ^ 1)))
            return NO_NODE;
    }
    return neighbor;
}
