/* Circuit switching. A probe takes whole links on its way, while its packet waits in the injection
 * FIFO. An answer comes back, the packet streams through, and its tail frees the links.
 *
 * Probes that waited for each other round a ring would deadlock. So one that is blocked by older
 * probes alone gives its links back, and its packet tries again. The oldest always gets through. */
#include "model/graph/graph_parts.h"

/* On a link that is set up: the wire, and one register. */
static int flight_cycles(const struct graph *graph)
{
    return graph->settings->link_delay + 1;
}

/* The last link is free from `cycle`, and each one before it `step` later. */
static void release_trail(struct graph *graph, const struct routed_packet *routed, int64_t cycle,
                          int step)
{
    uint32_t output = routed->trail;
    for (int hop = 0; hop < routed->hops; hop++, cycle += step) {
        graph->outputs[output].holder = NONE;
        refund_book(graph, (struct refund){.output = output, .tokens = 1}, cycle);
        output = graph->outputs[output].trail;
    }
}

static void extend(struct graph *graph, uint32_t queue, uint32_t number)
{
    uint32_t probe;
    if (is_fifo(graph, queue)) {
        probe = stock_take(&graph->unit_stock);
        graph->units[probe] =
            (struct unit){.routed = graph->units[graph->queues[queue].first].routed};
        graph->units[graph->queues[queue].first].granted = graph->now;
        graph->queues[queue].free_from = NEVER;
    } else {
        probe = queue_pop(graph, queue, graph->now);
    }
    struct unit *unit = &graph->units[probe];
    struct routed_packet *routed = &graph->packets[unit->routed];
    struct output *output = &graph->outputs[number];
    output->tokens[0] = 0;
    output->holder = unit->routed;
    output->trail = routed->trail;
    routed->trail = number;
    routed->hops++;
    unit->ready = graph->now + hop_cycles(graph, output);
    queue_push(graph, queue_at(graph, output->input, 0), probe);
}

/* The pause of a packet's length keeps retries from filling the network. */
static void give_up(struct graph *graph, uint32_t queue, struct routed_packet *routed)
{
    int flight = flight_cycles(graph);
    stock_return(&graph->unit_stock, queue_pop(graph, queue, graph->now));
    release_trail(graph, routed, graph->now + flight, flight);
    graph->queues[routed->fifo].free_from =
        graph->now + routed->hops * flight + routed->packet.header.chunks * graph->chunk_beats;
    routed->hops = 0;
    station_enlist(graph, routed->fifo);
}

static bool establish(struct graph *graph, struct waiter *waiter, uint32_t number)
{
    struct routed_packet *routed = &graph->packets[number];
    struct output *receiver = &graph->outputs[reception_fifo(graph, waiter->queue, routed)];
    if (!has_come(graph, receiver->link_free, waiter))
        return false;
    int beats = routed->packet.header.chunks * graph->chunk_beats;
    int64_t flight = (int64_t)routed->hops * flight_cycles(graph);
    receiver->link_free = graph->now + 2 * flight + beats;
    calendar_set(&graph->calendars[DELIVERIES], number, receiver->link_free + RECEIVE_CYCLES - 1);
    release_trail(graph, routed, receiver->link_free, -flight_cycles(graph));

    uint32_t packet = queue_pop(graph, routed->fifo, graph->now + flight + beats);
    int64_t started = routed->hops > 0 ? graph->units[packet].granted : graph->now;
    workload_started(graph->workload, started - routed->age);
    stock_return(&graph->unit_stock, packet);
    if (routed->hops == 0)
        return true;
    stock_return(&graph->unit_stock, queue_pop(graph, waiter->queue, graph->now));
    if (graph->queues[routed->fifo].first != NONE)
        station_enlist(graph, routed->fifo);
    return true;
}

static bool is_older(const struct graph *graph, uint32_t routed, uint32_t other)
{
    int64_t by = graph->packets[other].age - graph->packets[routed].age;
    return by > 0 || (by == 0 && routed < other);
}

bool circuit_advance(struct graph *graph, struct waiter *waiter)
{
    const struct queue *queue = &graph->queues[waiter->queue];
    uint32_t number = graph->units[queue->first].routed;
    struct routed_packet *routed = &graph->packets[number];
    if (queue->router == routed->trip.target)
        return establish(graph, waiter, number);
    int count =
        graph->topology->family->route(graph->settings, queue->router, &routed->trip, graph->ways);
    bool may_wait = routed->hops == 0;
    for (int at = 0; at < count; at++) {
        uint32_t output = output_at(graph, queue->router, graph->ways[at].port);
        if (graph->outputs[output].tokens[0] > 0) {
            extend(graph, waiter->queue, output);
            return true;
        }
        uint32_t holder = graph->outputs[output].holder;
        may_wait |= holder == NONE || is_older(graph, number, holder);
        waiter->awaited |= bit(output);
    }
    if (!may_wait)
        give_up(graph, waiter->queue, routed);
    return !may_wait;
}
