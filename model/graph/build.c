/* Lays a topology out in memory, and wires it. */
#include <stdlib.h>
#include <sys/param.h>

#include "model/graph/graph_parts.h"
#include "model/settings/topologies.h"
#include "model/topology/dragonfly.h"
#include "model/topology/topology.h"

/* Under circuit switching, a link's one token stands for the link. */
static int port_tokens(const struct network_settings *settings, int port)
{
    const struct fabric *fabric = &settings->fabric;
    if (fabric->switching == SWITCHING_CIRCUIT)
        return 1;
    return port_is_global(&settings->topology, port) ? fabric->global_tokens : fabric->vc_tokens;
}

static int smallest_unit(const struct network_settings *settings,
                         const struct traffic_settings *traffic)
{
    bool is_whole = settings->fabric.switching < SWITCHING_WORMHOLE;
    return is_whole && traffic->pattern <= PATTERN_ALLTOALL
               ? __builtin_ctz(traffic->chunk_sizes) + 1
               : 1;
}

/* A reception FIFO's packets outlast their room by a few cycles. */
static size_t most_units(const struct graph *graph)
{
    const struct network_settings *settings = graph->settings;
    const struct topology *topology = graph->topology;
    int smallest = graph->smallest_unit;
    int64_t links =
        topology->family->facts(topology).links * (topology->family->is_one_way ? 1 : 2);
    int64_t global = (int64_t)topology->routers * topology->h;
    int64_t on_links =
        (links - global) *
            ((settings->fabric.switching == SWITCHING_CIRCUIT ? 1 : settings->fabric.vc_tokens) /
             smallest) +
        global * (settings->fabric.global_tokens / smallest);
    int64_t at_node = settings->hardware.inject_fifos * graph->lanes *
                          ((graph->lane_limit + MAX_CHUNKS) / smallest) +
                      settings->hardware.receive_fifos *
                          (settings->hardware.fifo_tokens / smallest + RECEIVE_CYCLES + 1);
    return (size_t)(on_links * settings->fabric.vcs + topology->nodes * at_node);
}

/* A unit's room may have its refund on the way, and the mark that this is due. */
static void lay_out(struct graph *graph, struct arena *arena)
{
    const struct hardware *hardware = &graph->settings->hardware;
    size_t nodes = (size_t)graph->topology->nodes;
    size_t routers = (size_t)graph->topology->routers;
    struct port_count ports = ports_number(graph->topology, NULL);
    graph->ports = (uint32_t)ports.all;
    graph->first_fifo = queue_at(graph, graph->ports, 0);
    size_t inputs = ports.all + nodes * (size_t)hardware->inject_fifos;
    size_t queues = inputs * (size_t)graph->settings->fabric.vcs;
    size_t units = most_units(graph) + 1;
#define TAKE(array, count) ((array) = arena_take(arena, (count), sizeof *(array)))
    TAKE(graph->first_port, routers + 1);
    TAKE(graph->outputs, ports.all + nodes * (size_t)hardware->receive_fifos);
    TAKE(graph->inputs, inputs);
    TAKE(graph->queues, queues);
    TAKE(graph->stations, routers);
    TAKE(graph->waiters, queues);
    TAKE(graph->flagged_at, routers);
    TAKE(graph->ways, ports.most + 1);
    TAKE(graph->moved, queues);
    TAKE(graph->packets, units);
    TAKE(graph->units, units);
    TAKE(graph->refunds, 2 * units);
    TAKE(graph->packet_stock.returned, units);
    TAKE(graph->unit_stock.returned, units);
    TAKE(graph->refund_stock.returned, 2 * units);
#undef TAKE
    graph->packet_stock.room = graph->unit_stock.room = (uint32_t)units;
    graph->refund_stock.room = (uint32_t)(2 * units);
    const size_t timers[CALENDARS] = {
        [REFUNDS] = 2 * units, [DELIVERIES] = units, [HOSTS] = nodes, [STATIONS] = routers};
    for (int at = 0; at < CALENDARS; at++)
        calendar_lay_out(&graph->calendars[at], arena, timers[at]);
}

static struct graph graph_of(const struct network_settings *settings,
                             const struct traffic_settings *traffic)
{
    int largest = topology_largest_packet(traffic);
    bool is_switched = settings->topology.family->is_switched;
    return (struct graph){
        .settings = settings,
        .topology = &settings->topology,
        .chunk_beats = hardware_beats(&settings->hardware, 1),
        .header_beats = hardware_header_beats(&settings->hardware),
        .largest = largest,
        .smallest_unit = smallest_unit(settings, traffic),
        .lanes = is_switched ? settings->fabric.vcs : 1,
        .lane_limit = is_switched ? MAX(0, settings->fabric.vc_tokens - largest)
                                  : settings->hardware.fifo_tokens - MAX_CHUNKS,
        .is_steered = settings->routing >= ROUTING_VAL,
    };
}

double graph_bytes(const struct network_settings *settings, const struct traffic_settings *traffic)
{
    struct graph graph = graph_of(settings, traffic);
    lay_out(&graph, &graph.arena);
    return (double)graph.arena.taken;
}

static void wire_port(struct graph *graph, int router, int port)
{
    const struct network_settings *settings = graph->settings;
    uint32_t number = output_at(graph, router, port);
    struct output *output = &graph->outputs[number];
    struct end peer = graph->topology->family->peer(graph->topology, router, port);
    if (peer.router == NO_ROUTER)
        return;
    output->router = router;
    output->input = output_at(graph, peer.router, peer.port);
    output->delay = port_is_global(graph->topology, port) ? settings->fabric.global_delay
                                                          : settings->link_delay;
    output->capacity = port_tokens(settings, port);
    graph->inputs[output->input].upstream = number;
    for (int vc = 0; vc < settings->fabric.vcs; vc++) {
        output->tokens[vc] = (int16_t)output->capacity;
        graph->queues[queue_at(graph, output->input, vc)].router = peer.router;
        graph->stations[peer.router].count++;
    }
}

static void wire_node(struct graph *graph, int node)
{
    const struct hardware *hardware = &graph->settings->hardware;
    int entry = topology_entry(graph->topology, node);
    int queues = hardware->inject_fifos * graph->settings->fabric.vcs;
    for (int queue = node * queues; queue < (node + 1) * queues; queue++)
        graph->queues[graph->first_fifo + (uint32_t)queue].router = entry;
    graph->stations[entry].count += (uint32_t)queues;
    struct output *receivers = &graph->outputs[graph->ports] + node * hardware->receive_fifos;
    for (int fifo = 0; fifo < hardware->receive_fifos; fifo++)
        receivers[fifo].router = topology_exit(graph->topology, node);
    host_wake(graph, node, 0);
}

/* Wiring counts each station's queues, which is the room that it needs for waiters. */
static void wire(struct graph *graph)
{
    const struct topology *topology = graph->topology;
    ports_number(topology, graph->first_port);
    for (int router = 0; router < topology->routers; router++)
        for (int port = 0; port < topology->family->ports(topology, router); port++)
            wire_port(graph, router, port);
    for (int node = 0; node < topology->nodes; node++)
        wire_node(graph, node);
    struct waiter *room = graph->waiters;
    for (int router = 0; router < topology->routers; router++) {
        uint32_t queues = graph->stations[router].count;
        graph->stations[router] = (struct station){.waiters = room};
        room += queues;
    }
}

torus_status graph_new(const struct network_settings *settings,
                       const struct traffic_settings *traffic, struct workload *workload,
                       struct graph **made)
{
    ALLOCATE(*made, 1);
    struct graph *graph = *made;
    *graph = graph_of(settings, traffic);
    graph->workload = workload;
    lay_out(graph, &graph->arena);
    if (!arena_reserve(&graph->arena))
        return out_of_memory();
    lay_out(graph, &graph->arena);
    wire(graph);
    return TORUS_OK;
}

void graph_free(struct graph *graph)
{
    if (graph)
        arena_release(&graph->arena);
    free(graph);
}
