/* Circuit switching. A probe takes whole links on its way, while its packet waits in the injection
 * FIFO. An answer comes back, the packet streams through, and its tail frees the links.
 *
 * Probes that waited for each other round a ring would deadlock. So one that is blocked by older
 * probes alone gives its links back, and its packet tries again. The oldest always gets through. */
#include "graph_parts.h"

/* On a link that is set up: the wire, and one register. */
static int flight_cycles(const struct graph *graph)
{
    return graph->settings->link_delay + 1;
}

/* The last link is free from `cycle`, and each one before it `step` later. */
static void release_trail(struct graph *graph, const struct parcel *parcel, int64_t cycle, int step)
{
    uint32_t output = parcel->trail;
    for (int hop = 0; hop < parcel->hops; hop++, cycle += step) {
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
            (struct unit){.parcel = graph->units[graph->queues[queue].first].parcel};
        graph->units[graph->queues[queue].first].granted = graph->now;
        graph->queues[queue].free_from = NEVER;
    } else {
        probe = queue_pop(graph, queue, graph->now);
    }
    struct unit *unit = &graph->units[probe];
    struct parcel *parcel = &graph->parcels[unit->parcel];
    struct output *output = &graph->outputs[number];
    output->tokens[0] = 0;
    output->holder = unit->parcel;
    output->trail = parcel->trail;
    parcel->trail = number;
    parcel->hops++;
    unit->ready = graph->now + hop_cycles(graph, output);
    queue_push(graph, queue_at(graph, output->input, 0), probe);
}

/* The pause of a packet's length keeps retries from filling the network. */
static void give_up(struct graph *graph, uint32_t queue, struct parcel *parcel)
{
    int flight = flight_cycles(graph);
    stock_return(&graph->unit_stock, queue_pop(graph, queue, graph->now));
    release_trail(graph, parcel, graph->now + flight, flight);
    graph->queues[parcel->fifo].free_from =
        graph->now + parcel->hops * flight + parcel->packet.header.chunks * graph->chunk_beats;
    parcel->hops = 0;
    station_enlist(graph, parcel->fifo);
}

static bool establish(struct graph *graph, struct waiter *waiter, uint32_t number)
{
    struct parcel *parcel = &graph->parcels[number];
    struct output *receiver = &graph->outputs[reception_fifo(graph, waiter->queue, parcel)];
    if (!has_come(graph, receiver->link_free, waiter))
        return false;
    int beats = parcel->packet.header.chunks * graph->chunk_beats;
    int64_t flight = (int64_t)parcel->hops * flight_cycles(graph);
    receiver->link_free = graph->now + 2 * flight + beats;
    calendar_set(&graph->calendars[DELIVERIES], number, receiver->link_free + RECEIVE_CYCLES - 1);
    release_trail(graph, parcel, receiver->link_free, -flight_cycles(graph));

    uint32_t packet = queue_pop(graph, parcel->fifo, graph->now + flight + beats);
    int64_t started = parcel->hops > 0 ? graph->units[packet].granted : graph->now;
    workload_started(graph->workload, started - parcel->age);
    stock_return(&graph->unit_stock, packet);
    if (parcel->hops == 0)
        return true;
    stock_return(&graph->unit_stock, queue_pop(graph, waiter->queue, graph->now));
    if (graph->queues[parcel->fifo].first != NONE)
        station_enlist(graph, parcel->fifo);
    return true;
}

static bool is_older(const struct graph *graph, uint32_t parcel, uint32_t other)
{
    int64_t by = graph->parcels[other].age - graph->parcels[parcel].age;
    return by > 0 || (by == 0 && parcel < other);
}

bool circuit_advance(struct graph *graph, struct waiter *waiter)
{
    const struct queue *queue = &graph->queues[waiter->queue];
    uint32_t number = graph->units[queue->first].parcel;
    struct parcel *parcel = &graph->parcels[number];
    if (queue->router == parcel->trip.target)
        return establish(graph, waiter, number);
    int count =
        graph->topology->family->route(graph->settings, queue->router, &parcel->trip, graph->ways);
    bool may_wait = parcel->hops == 0;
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
        give_up(graph, waiter->queue, parcel);
    return !may_wait;
}
