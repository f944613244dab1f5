/* Counts what is left in a network that has come to rest. */
#include "model/graph/graph_parts.h"

static int64_t packets_in(const struct graph *graph, uint32_t queue)
{
    int64_t packets = 0;
    for (uint32_t unit = graph->queues[queue].first; unit != NONE; unit = graph->units[unit].next)
        packets += graph->units[unit].is_tail;
    return packets;
}

static void audit_link(const struct graph *graph, uint32_t number, struct graph_audit *audit)
{
    const struct output *output = &graph->outputs[number];
    for (int vc = 0; vc < graph->settings->fabric.vcs && output->capacity > 0; vc++) {
        uint32_t queue = queue_at(graph, output->input, vc);
        audit->packets += packets_in(graph, queue);
        audit->tokens_are_home &= output->tokens[vc] == output->capacity;
        if (audit->router == NO_ROUTER && graph->queues[queue].first != NONE) {
            audit->router = output->router;
            audit->port = (int)(number - graph->first_port[output->router]);
        }
    }
}

struct graph_audit graph_audit(const struct graph *graph)
{
    struct graph_audit audit = {.tokens_are_home = true, .router = NO_ROUTER};
    for (uint32_t output = 0; output < graph->ports; output++)
        audit_link(graph, output, &audit);
    int fifos = graph->topology->nodes * graph->settings->hardware.inject_fifos *
                graph->settings->fabric.vcs;
    for (int fifo = 0; fifo < fifos; fifo++)
        audit.packets += packets_in(graph, graph->first_fifo + (uint32_t)fifo);
    return audit;
}
