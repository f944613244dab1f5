#include "model/common/wiring.h"
#include "model/router/crossing.h"

/* An arrival, and a refund and guard flags or else the end of a packet and of an acknowledgement.
 */
enum { NOTICES_A_CYCLE = 3 };

void long_links_lay_out(struct long_links *links, struct arena *arena,
                        const struct network_settings *settings)
{
    if (!settings->has_gaps)
        return;
    int nodes = geometry_nodes(&settings->geometry);
    size_t ends = 0;
    for (int axis = 0; axis < DIMENSIONS; axis++)
        for (int at = 0; at < settings->geometry.size[axis]; at++)
            ends += settings->gap_after[axis][at]
                        ? 2 * (size_t)(nodes / settings->geometry.size[axis])
                        : 0;
    links->capacity = ends * NOTICES_A_CYCLE * ((size_t)settings->link_delay + 1);
    links->ports = arena_take(arena, (size_t)nodes, sizeof *links->ports);
    links->ring = arena_take(arena, links->capacity, sizeof *links->ring);
}

void long_links_boot(struct network *network, uint32_t node)
{
    for (unsigned port = 0; port < PORTS; port++)
        if (wiring_delay(network->settings, id_of(network, node), (int)port) >
            network->settings->link_delay)
            network->long_links.ports[node] |= (uint8_t)bit(port);
}

void long_links_hold(struct network *network, unsigned line, struct notice notice)
{
    struct long_links *links = &network->long_links;
    notice.cycle += network->settings->link_delay;
    links->ring[(links->first + links->count++) % links->capacity] =
        (struct held_notice){network->now + network->settings->link_delay, notice, line};
}

void long_links_release(struct network *network)
{
    struct long_links *links = &network->long_links;
    for (; links->count > 0 && links->ring[links->first].until == network->now; links->count--) {
        const struct held_notice *held = &links->ring[links->first];
        delay_line_send(line_of(network, held->line), held->notice);
        links->first = (links->first + 1) % links->capacity;
    }
}
