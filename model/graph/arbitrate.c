/* A router's choices. Its heads take turns from the oldest, and each takes the best free way. */
#include "model/graph/graph_parts.h"

void station_enlist(struct graph *graph, uint32_t queue)
{
    const struct queue *own = &graph->queues[queue];
    const struct unit *unit = &graph->units[own->first];
    struct routed_packet *routed = &graph->packets[unit->routed];
    int64_t wake = later(unit->ready, own->free_from);
    if (routed->age == NEVER)
        routed->age = wake;

    struct station *station = &graph->stations[own->router];
    uint32_t at = station->count++;
    for (; at > 0 && station->waiters[at - 1].age > routed->age; at--)
        station->waiters[at] = station->waiters[at - 1];
    station->waiters[at] = (struct waiter){.age = routed->age, .wake = wake, .queue = queue};
    wake_by(graph, STATIONS, (uint32_t)own->router, wake);
}

/* The output has more to give, so those that wait for it try again in `cycle`. */
void station_offer(struct graph *graph, uint32_t output, int64_t cycle)
{
    int router = graph->outputs[output].router;
    struct station *station = &graph->stations[router];
    if (!(station->awaited & bit(output)))
        return;
    station->refunded |= bit(output);
    wake_by(graph, STATIONS, (uint32_t)router, cycle);
}

/* A ring takes a packet that enters only if that leaves room for another (SPEC T1, T2). */
static int bubble_tokens(const struct graph *graph, uint32_t queue, const struct way *way, int vc)
{
    uint32_t behind = output_at(graph, graph->queues[queue].router, way->port ^ 1);
    return queue == queue_at(graph, behind, vc) ? graph->largest : 2 * graph->largest;
}

/* The output's side of the crossbar is free, and at most `backlog` chunks queue for its link. */
static int64_t open_from(const struct graph *graph, const struct output *output, int backlog)
{
    return later(output->switch_free >> TICK_BITS,
                 output->link_free - backlog * graph->chunk_beats);
}

/* Picks the way's VC with the most tokens, and gives the tokens of all that would do; 0 if none. */
static int weigh_way(const struct graph *graph, uint32_t queue, const struct way *way, int needed,
                     struct pick *pick)
{
    const struct output *output = &graph->outputs[pick->output];
    int most = 0;
    int room = 0;
    for (uint64_t vcs = way->vcs & ~output->held; vcs;) {
        int vc = (int)take_lowest(&vcs);
        int tokens = output->tokens[vc];
        if (tokens < (way->is_bubble ? bubble_tokens(graph, queue, way, vc) : needed))
            continue;
        room += tokens;
        if (tokens >= most) {
            most = tokens;
            pick->vc = vc;
        }
    }
    return room;
}

static bool pick_link(struct graph *graph, struct waiter *waiter, const struct unit *unit,
                      struct pick *best)
{
    struct routed_packet *routed = &graph->packets[unit->routed];
    int router = graph->queues[waiter->queue].router;
    if (graph->is_steered && routed->steered_hops != routed->hops)
        steer(graph, router, routed);
    const struct way *ways = graph->ways;
    int count = graph->topology->family->route(graph->settings, router, &routed->trip, graph->ways);
    /* A worm behind another's tail could not reach its escape, so Duato asks for an empty VC. */
    bool needs_empty =
        graph->settings->fabric.switching == SWITCHING_WORMHOLE && ways[count - 1].is_escape;
    if (count == 1) {
        waiter->port = (uint16_t)ways->port;
        waiter->vcs = (uint8_t)ways->vcs;
        waiter->chunks = unit->chunks;
    }
    int most_room = 0;
    for (const struct way *way = ways; way < ways + count && !(way->is_escape && most_room);
         way++) {
        struct pick pick = {.output = output_at(graph, router, way->port),
                            .charge = way->is_bubble ? graph->largest : unit->chunks};
        const struct output *output = &graph->outputs[pick.output];
        int needed = needs_empty && !way->is_escape ? output->capacity : unit->chunks;
        int room = weigh_way(graph, waiter->queue, way, needed, &pick);
        if (room == 0) {
            waiter->awaited |= bit(pick.output);
        } else if (has_come(graph, open_from(graph, output, output->capacity - unit->chunks),
                            waiter) &&
                   room > most_room) {
            most_room = room;
            *best = pick;
        }
    }
    return most_room > 0;
}

/* A reception FIFO, or the VC that the unit's head took. */
static bool is_open(const struct graph *graph, struct waiter *waiter, const struct unit *unit,
                    struct pick pick)
{
    const struct output *output = &graph->outputs[pick.output];
    bool is_link = pick.output < graph->ports;
    if (is_link ? output->tokens[pick.vc] < pick.charge : unit->is_head && output->held) {
        waiter->awaited |= bit(pick.output);
        return false;
    }
    int backlog =
        (is_link ? output->capacity : graph->settings->hardware.fifo_tokens) - unit->chunks;
    return has_come(graph, open_from(graph, output, backlog), waiter);
}

static bool only_way_is_shut(const struct graph *graph, int router, struct waiter *waiter)
{
    uint32_t number = output_at(graph, router, waiter->port);
    const struct output *output = &graph->outputs[number];
    for (uint64_t vcs = waiter->vcs; vcs;)
        if (output->tokens[take_lowest(&vcs)] >= waiter->chunks)
            return !has_come(graph, open_from(graph, output, output->capacity - waiter->chunks),
                             waiter);
    waiter->awaited = bit(number);
    return true;
}

static bool advance(struct graph *graph, int router, struct waiter *waiter)
{
    waiter->wake = NEVER;
    waiter->awaited = 0;
    if (waiter->vcs && only_way_is_shut(graph, router, waiter))
        return false;
    if (graph->settings->fabric.switching == SWITCHING_CIRCUIT)
        return circuit_advance(graph, waiter);
    const struct queue *queue = &graph->queues[waiter->queue];
    const struct unit *unit = &graph->units[queue->first];
    const struct routed_packet *routed = &graph->packets[unit->routed];
    bool has_arrived = router == routed->trip.target;
    if (needs_transfer(graph, has_arrived) &&
        !has_come(graph, *free_transfer(graph, waiter->queue) >> TICK_BITS, waiter))
        return false;

    struct pick pick = {queue->output, queue->vc, unit->chunks};
    if (has_arrived)
        pick = (struct pick){.output = reception_fifo(graph, waiter->queue, routed)};
    if (unit->is_head && !has_arrived ? !pick_link(graph, waiter, unit, &pick)
                                      : !is_open(graph, waiter, unit, pick))
        return false;
    move_head(graph, waiter->queue, pick);
    return true;
}

void station_visit(struct graph *graph, int router)
{
    struct station *station = &graph->stations[router];
    uint64_t refunded = station->refunded;
    uint64_t awaited = 0;
    int64_t next = NEVER;
    uint32_t kept = 0;
    uint32_t moved = 0;
    station->refunded = 0;
    station->awaited = UINT64_MAX; /* not known until all have tried */
    for (uint32_t at = 0; at < station->count; at++) {
        struct waiter *waiter = &station->waiters[at];
        if ((waiter->wake <= graph->now || waiter->awaited & refunded) &&
            advance(graph, router, waiter)) {
            graph->moved[moved++] = waiter->queue;
            continue;
        }
        next = earlier(next, waiter->wake);
        awaited |= waiter->awaited;
        station->waiters[kept++] = *waiter;
    }
    station->count = kept;
    station->awaited = awaited;
    wake_by(graph, STATIONS, (uint32_t)router, next);
    for (uint32_t at = 0; at < moved; at++) {
        const struct queue *queue = &graph->queues[graph->moved[at]];
        if (queue->first != NONE && queue->free_from != NEVER)
            station_enlist(graph, graph->moved[at]);
    }
}
