/* What follows from a grant: the crossing, the link, the tokens and the arrival. */
#include <sys/param.h>

#include "model/graph/graph_parts.h"

void queue_push(struct graph *graph, uint32_t queue, uint32_t unit)
{
    struct queue *own = &graph->queues[queue];
    bool was_empty = own->first == NONE;
    graph->units[unit].next = NONE;
    *(was_empty ? &own->first : &graph->units[own->last].next) = unit;
    own->last = unit;
    if (was_empty)
        station_enlist(graph, queue);
}

uint32_t queue_pop(struct graph *graph, uint32_t queue, int64_t free_from)
{
    struct queue *own = &graph->queues[queue];
    uint32_t number = own->first;
    const struct unit *unit = &graph->units[number];
    own->first = unit->next;
    own->free_from = free_from;
    if (is_fifo(graph, queue)) {
        own->chunks -= unit->chunks;
        host_wake(graph, graph->packets[unit->routed].packet.source, graph->now + 1);
    }
    return number;
}

void refund_book(struct graph *graph, struct refund refund, int64_t cycle)
{
    uint32_t number = stock_take(&graph->refund_stock);
    graph->refunds[number] = refund;
    calendar_set(&graph->calendars[REFUNDS], number, cycle);
}

void refund_arrive(struct graph *graph, uint32_t number)
{
    struct refund refund = graph->refunds[number];
    struct output *output = &graph->outputs[refund.output];
    stock_return(&graph->refund_stock, number);
    if (refund.is_only_due) {
        output->overdue += refund.tokens;
        return;
    }
    output->tokens[refund.vc] = (int16_t)(output->tokens[refund.vc] + refund.tokens);
    if (graph->is_steered) {
        output->overdue -= refund.tokens;
        output->lateness =
            (int)MIN(graph->now - refund.granted - round_trip(graph, output), INT_MAX);
    }
    station_offer(graph, refund.output, graph->now);
}

int64_t *free_transfer(const struct graph *graph, uint32_t queue)
{
    int64_t *transfers = graph->inputs[input_of(graph, queue)].transfer_free;
    int first = 0;
    for (int at = 1; at < graph->settings->hardware.transfers; at++)
        if (transfers[at] < transfers[first])
            first = at;
    return &transfers[first];
}

/* Tokens go back as the unit starts to leave, since the next cannot catch up with it (SPEC T6). */
static void leave_input(struct graph *graph, uint32_t queue, const struct unit *unit,
                        uint32_t output)
{
    uint32_t input = input_of(graph, queue);
    uint32_t upstream = graph->inputs[input].upstream;
    const struct output *link = &graph->outputs[upstream];
    int64_t cycle = graph->now + REFUND_CYCLES + link->delay;
    if (graph->settings->routing == ROUTING_CRT)
        cycle += steer_refund_delay(graph, upstream, output);
    refund_book(graph,
                (struct refund){.granted = unit->granted,
                                .output = upstream,
                                .vc = (uint8_t)(queue - queue_at(graph, input, 0)),
                                .tokens = unit->charge},
                cycle);
}

static void send_on(struct graph *graph, uint32_t number, struct pick pick, int64_t start)
{
    struct output *output = &graph->outputs[pick.output];
    struct unit *unit = &graph->units[number];
    struct routed_packet *routed = &graph->packets[unit->routed];
    output->tokens[pick.vc] = (int16_t)(output->tokens[pick.vc] - pick.charge);
    unit->charge = (uint8_t)pick.charge;
    unit->granted = graph->now;
    unit->ready = start + hop_cycles(graph, output);
    if (graph->settings->fabric.switching == SWITCHING_STORE_AND_FORWARD)
        unit->ready += unit->chunks * graph->chunk_beats - graph->header_beats;
    routed->hops += unit->is_head;
    if (graph->is_steered)
        steer_note_grant(graph, unit, pick.output, start);
    queue_push(graph, queue_at(graph, output->input, pick.vc), number);
}

/* Takes both sides of the crossbar, and gives the cycle in which they are free again. */
static int64_t cross(struct graph *graph, uint32_t queue, uint32_t output, int beats)
{
    int64_t unused = 0;
    int64_t *from =
        needs_transfer(graph, output >= graph->ports) ? free_transfer(graph, queue) : &unused;
    int64_t *to = &graph->outputs[output].switch_free;
    int64_t start = later(graph->now << TICK_BITS, later(*from, *to));
    *from = *to = start + (beats << TICK_BITS) / graph->settings->fabric.speedup;
    return *to >> TICK_BITS;
}

/* With a speed-up a unit crosses faster than its link sends, and then queues for the link. */
void move_head(struct graph *graph, uint32_t queue, struct pick pick)
{
    struct queue *own = &graph->queues[queue];
    struct output *output = &graph->outputs[pick.output];
    const struct unit *unit = &graph->units[own->first];
    int beats = unit->chunks * graph->chunk_beats;
    int64_t start = later(graph->now, output->link_free);
    output->link_free = start + beats;
    own->output = pick.output;
    own->vc = pick.vc;
    if (!unit->is_tail) {
        output->held |= 1U << pick.vc;
    } else if (!unit->is_head) {
        output->held &= ~(1U << pick.vc);
        station_offer(graph, pick.output, graph->now + 1);
    }

    uint32_t number = queue_pop(graph, queue, cross(graph, queue, pick.output, beats));
    if (!is_fifo(graph, queue))
        leave_input(graph, queue, unit, pick.output);
    else if (unit->is_head)
        workload_started(graph->workload, graph->now - graph->packets[unit->routed].age);
    if (pick.output < graph->ports) {
        send_on(graph, number, pick, start);
        return;
    }
    if (unit->is_tail)
        calendar_set(&graph->calendars[DELIVERIES], unit->routed,
                     start + RECEIVE_CYCLES + beats - 1);
    stock_return(&graph->unit_stock, number);
}
