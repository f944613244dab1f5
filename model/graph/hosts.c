/* Injection and reception FIFOs, with the RTL's timing. */
#include "model/graph/graph_parts.h"

static uint32_t fifo_input(const struct graph *graph, int node, int fifo)
{
    return graph->ports + (uint32_t)(node * graph->settings->hardware.inject_fifos + fifo);
}

static uint32_t emptiest_lane(const struct graph *graph, uint32_t input)
{
    uint32_t best = queue_at(graph, input, 0);
    for (int lane = 1; lane < graph->lanes; lane++)
        if (graph->queues[queue_at(graph, input, lane)].chunks < graph->queues[best].chunks)
            best = queue_at(graph, input, lane);
    return best;
}

static int64_t open_from(const struct graph *graph, int node, int fifo)
{
    uint32_t input = fifo_input(graph, node, fifo);
    bool has_room = graph->queues[emptiest_lane(graph, input)].chunks <= graph->lane_limit;
    return has_room ? graph->inputs[input].written_by : NEVER;
}

void host_wake(struct graph *graph, int node, int64_t cycle)
{
    int64_t first =
        workload_next_take(graph->workload, node, cycle, 0); /* a schedule's next step */
    for (int fifo = 0; fifo < graph->settings->hardware.inject_fifos; fifo++) {
        int64_t from = later(cycle, open_from(graph, node, fifo));
        if (from < first)
            first = earlier(first, workload_next_take(graph->workload, node, from, 1U << fifo));
    }
    wake_by(graph, HOSTS, (uint32_t)node, first);
}

static void fill_fifo(struct graph *graph, uint32_t input, const struct packet *packet)
{
    uint32_t queue = emptiest_lane(graph, input);
    struct queue *fifo = &graph->queues[queue];
    int chunks = packet->header.chunks;
    uint32_t number = stock_take(&graph->packet_stock);
    struct routed_packet *routed = &graph->packets[number];
    *routed = (struct routed_packet){
        .trip = topology_trip(graph->topology, packet->source, packet->destination),
        .age = NEVER,
        .steered_hops = -1,
        .fifo = queue,
        .packet = *packet};
    fifo->chunks += chunks;
    graph->inputs[input].written_by = graph->now + chunks * graph->chunk_beats;
    int64_t ready = graph->inputs[input].written_by - 1 + INJECT_CYCLES;
    if (graph->settings->routing == ROUTING_RES)
        ready += steer_reserve(graph, fifo->router, routed);

    int size = graph->settings->fabric.switching == SWITCHING_WORMHOLE ? 1 : chunks;
    for (int done = 0; done < chunks; done += size) {
        uint32_t unit = stock_take(&graph->unit_stock);
        graph->units[unit] = (struct unit){.ready = ready,
                                           .routed = number,
                                           .chunks = (uint8_t)size,
                                           .is_head = done == 0,
                                           .is_tail = done + size == chunks};
        queue_push(graph, queue, unit);
    }
}

void host_inject(struct graph *graph, int node)
{
    unsigned open = 0;
    for (int fifo = 0; fifo < graph->settings->hardware.inject_fifos; fifo++)
        open |= (unsigned)(open_from(graph, node, fifo) <= graph->now) << fifo;
    struct packet packet;
    for (int fifo; workload_take(graph->workload, node, graph->now, open, &packet, &fifo);) {
        fill_fifo(graph, fifo_input(graph, node, fifo), &packet);
        open &= ~(1U << fifo);
    }
    host_wake(graph, node, graph->now + 1);
}

/* SPEC R2 */
uint32_t reception_fifo(const struct graph *graph, uint32_t queue,
                        const struct routed_packet *routed)
{
    uint32_t fifos = (uint32_t)graph->settings->hardware.receive_fifos;
    uint32_t source = input_of(graph, queue) - (is_fifo(graph, queue)
                                                    ? fifo_input(graph, routed->packet.source, 0)
                                                    : graph->first_port[routed->trip.target]);
    return graph->ports + (uint32_t)routed->trip.destination * fifos + source % fifos;
}

void host_receive(struct graph *graph, uint32_t routed)
{
    const struct routed_packet *arrived = &graph->packets[routed];
    int node = arrived->trip.destination;
    if (workload_delivered(graph->workload, &arrived->packet, node, arrived->hops, graph->now))
        host_wake(graph, node, graph->now + 1);
    stock_return(&graph->packet_stock, routed);
}
