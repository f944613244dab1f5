#include "sim/observe/links.h"

#include <inttypes.h>
#include <sys/param.h>

#include "model/common/wiring.h"

/* Links come in the order of their nodes. */
void hottest_add(struct hottest *hottest, struct hot_link link)
{
    for (int at = HOTTEST_LINKS; at-- > 0 && link.chunks > hottest->links[at].chunks;) {
        if (at + 1 < HOTTEST_LINKS)
            hottest->links[at + 1] = hottest->links[at];
        hottest->links[at] = link;
    }
}

struct hottest hottest_of(const struct model *model, struct span nodes)
{
    struct hottest hottest = {0};
    for (int node = nodes.first; span_has(nodes, node); node++)
        for (int port = 0; port < PORTS; port++) {
            struct link_use use = model_link_use(model, node, port);
            hottest_add(&hottest, (struct hot_link){use.chunks, use.beats, node, port});
        }
    return hottest;
}

/* A run that is cut short may have counted a packet that has yet to cross. */
double percent_of_window(const struct traffic_settings *traffic, int64_t cycles, int64_t part)
{
    if (traffic_is_steady(traffic))
        cycles = MIN(cycles - traffic->warmup, traffic->cycles);
    return cycles > 0 ? 100 * (double)MIN(part, cycles) / (double)cycles : 0;
}

void links_write(const struct network_settings *network, const struct traffic_settings *traffic,
                 const struct model *model, int64_t cycles, FILE *csv)
{
    fputs("node,x,y,z,port,packets,bytes,use_percent,stall_cycles,stall_percent\n", csv);
    for (int node = 0; node < geometry_nodes(&network->geometry); node++) {
        struct place place = geometry_place(&network->geometry, node);
        for (int port = 0; port < PORTS; port++) {
            struct link_use use = model_link_use(model, node, port);
            if (wiring_neighbor(network, node, port) != NO_NODE)
                fprintf(csv, "%d,%d,%d,%d,%s,%" PRId64 ",%" PRId64 ",%.2f,%" PRId64 ",%.2f\n", node,
                        place.at[0], place.at[1], place.at[2], port_name(port), use.packets,
                        use.chunks * CHUNK_BYTES, percent_of_window(traffic, cycles, use.beats),
                        use.stalls, percent_of_window(traffic, cycles, use.stalls));
        }
    }
}
