#include "model/common/wiring.h"

int fault_node(const struct geometry *geometry, struct fault fault)
{
    return geometry_node(geometry, fault_place(fault));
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

int wiring_delay(const struct network_settings *settings, int node, int port)
{
    if (!settings->has_gaps)
        return settings->link_delay;
    int size = settings->geometry.size[port / 2];
    int lower_end =
        (geometry_place(&settings->geometry, node).at[port / 2] + size - port % 2) % size;
    return settings->link_delay << settings->gap_after[port / 2][lower_end];
}
