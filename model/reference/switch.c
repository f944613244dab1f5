/* What a grant sets off: the packet takes its targets and their tokens, and crosses the switch. */
#include "model/reference/router_state.h"

/* P4, H3, T3 to T5, E2 */
static struct stored_packet *start_on_link(struct reference_router *router,
                                           const struct request *request)
{
    struct output_port *port = &router->ports[request->port];
    struct stored_packet *copy = &port->outgoing;
    *copy = *request->head;
    copy->header.hints = hints_after(router, &copy->header, request->port);
    copy->header.vc = (uint8_t)request->vc;
    copy->header.has_age = hardware_has_ages(&router->hardware);
    copy->header.age = (uint8_t)request->age;
    header_write(&copy->header, copy->bytes);
    port->tokens[request->vc] -=
        hardware_charge(&router->hardware, request->vc, copy->header.chunks);
    if (router->hardware.reliable)
        copy = add_to_replay_buffer(&router->links[request->port], copy);
    book_frame(router, request->port, (struct frame){START_PACKET, copy->start, copy});
    return copy;
}

/* A2, D1 */
static struct stored_packet *start_in_fifo(struct reference_router *router,
                                           const struct request *request)
{
    struct reception_fifo *fifo = &router->fifos[request->fifo];
    struct stored_packet *copy = append_packet(router, &fifo->packets);
    *copy = *request->head;
    fifo->idle_from = copy->start + beats_of(router, copy);
    return copy;
}

/* X1 */
static uint8_t traced_grant(const struct request *request)
{
    int target = request->fifo == NONE ? GRANT_DISCARD : GRANT_RECEIVE;
    if (request->port != NONE)
        target = request->port + (request->fifo == NONE ? 1 : GRANT_DEPOSIT);
    return pin_byte(request->source_vc, target);
}

/* A1, A3, Q2, Q3, for a request that is granted in this cycle. Its charges and its trace show from
 * the next, which is cycle x of the deep pipeline and x + 1 of the short one. */
void start_packet(struct reference_router *router, const struct request *request)
{
    struct queue *queue = &router->sources[request->source].queues[request->source_vc];
    struct stored_packet *packet = queue->crossing = queue->waiting;
    queue->waiting = packet->next;
    packet->next = NULL;
    int beats = beats_of(router, packet);
    queue->ready_from =
        packet->start + (hardware_is_short(&router->hardware) ? beats : MAX(1, beats - 2));
    queue->to_link = request->port == NONE ? NULL : start_on_link(router, request);
    queue->to_fifo = request->fifo == NONE ? NULL : start_in_fifo(router, request);
    queue->fifo = request->fifo;
    router->next.trace_grant[request->source] = traced_grant(request);
}

/* T6, or K10 and K11: in the next cycle the packet's tokens go back to the neighbour. */
void refund_packet(struct reference_router *router, int port, const struct header *header)
{
    int tokens = hardware_charge(&router->hardware, header->vc, header->chunks);
    if (router->hardware.reliable) {
        router->sources[port].queues[header->vc].charged -= tokens;
        router->links[port].counts[header->vc] += (uint8_t)tokens;
        router->links[port].ack_due = true;
    } else {
        router->next.link_refund[port] = pin_byte(header->vc, tokens);
    }
}

/* K9: a bad packet goes on as poisoned, and never shows in a reception FIFO. One that is too
 * long (U2) can be through before its frame has ended, and is kept until K10 has refunded it. */
static void finish_crossing(struct reference_router *router, int source, struct queue *queue)
{
    if (queue->to_link && router->hardware.reliable)
        add_trailer(&router->hardware, queue->to_link, queue->crossing->bad);
    if (queue->to_fifo && queue->crossing->bad)
        delete_packet(router, &router->fifos[queue->fifo].packets, queue->to_fifo);
    if (queue->crossing->unchecked)
        router->sources[source].discarded = queue->crossing;
    else
        delete_packet(router, &queue->crossing, queue->crossing);
    queue->crossing = queue->to_link = queue->to_fifo = NULL;
}

/* A1: beat i crosses in cycle x + i. The copies have had their headers since the grant. */
void cross_switch(struct reference_router *router, int source, struct queue *queue)
{
    const struct stored_packet *packet = queue->crossing;
    int beat = (int)(router->now - packet->start);
    if (beat == 0 && is_input(source) && !packet->unchecked && !packet->bad)
        refund_packet(router, source, &packet->header);
    int from = MAX(beat * router->hardware.link_bytes, HEADER_BYTES);
    int size = MAX((beat + 1) * router->hardware.link_bytes - from, 0);
    if (queue->to_link)
        memcpy(queue->to_link->bytes + from, packet->bytes + from, (size_t)size);
    if (queue->to_fifo)
        memcpy(queue->to_fifo->bytes + from, packet->bytes + from, (size_t)size);
    if (beat == beats_of(router, packet) - 1)
        finish_crossing(router, source, queue);
}
