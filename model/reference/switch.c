/* What a grant sets off: the packet takes its targets and their tokens, and crosses the switch. */
#include <string.h>
#include <sys/param.h>

#include "model/reference/router_state.h"

/* A2. All free transfers are alike from now on, so it does not matter which is taken. */
static void take_transfer(struct reference_router *router, struct source *input, int64_t idle_from)
{
    int transfer = 0;
    while (!is_free(router, input->transfer_idle_from[transfer], GRANT_STAGE))
        transfer++;
    input->transfer_idle_from[transfer] = idle_from;
}

/* P4, H3, T3 to T5 */
static struct stored_packet *start_on_link(struct reference_router *router,
                                           const struct request *request,
                                           const struct stored_packet *packet)
{
    const struct hardware *hardware = &router->hardware;
    struct output_port *port = &router->ports[request->port];
    int beats = beats_of(router, &packet->header);
    if (is_input(request->queue->source))
        take_transfer(router, &router->sources[request->queue->source], packet->start + beats);
    port->tokens[request->vc] -= hardware_charge(hardware, request->vc, packet->header.chunks);

    struct stored_packet *copy = &port->outgoing;
    *copy = *packet;
    copy->header.hints = hints_after(router, &packet->header, request->port);
    copy->header.vc = (uint8_t)request->vc;
    header_write(&copy->header, copy->bytes);
    if (hardware->reliable)
        copy = add_to_resend_fifo(router, request->port, copy);
    book_frame(router, request->port,
               (struct frame){.kind = START_PACKET,
                              .start = packet->start,
                              .beats = beats + hardware_trailer_beats(hardware),
                              .content = copy});
    return copy;
}

/* A2, D1 */
static struct stored_packet *start_in_fifo(struct reference_router *router,
                                           struct reception_fifo *fifo,
                                           const struct stored_packet *packet)
{
    fifo->idle_from = packet->start + beats_of(router, &packet->header);
    fifo->tokens -= packet->header.chunks;
    struct stored_packet *copy = append_packet(router, &fifo->packets);
    copy->header = packet->header;
    copy->start = packet->start;
    memcpy(copy->bytes, packet->bytes, HEADER_BYTES);
    return copy;
}

/* X1 */
static uint8_t traced_grant(const struct request *request)
{
    int target = request->fifo == NONE ? GRANT_DISCARD : GRANT_RECEIVE;
    if (request->port != NONE)
        target = request->port + (request->fifo == NONE ? 1 : GRANT_DEPOSIT);
    return pin_byte(request->queue->vc, target);
}

/* A1, A3. The request is granted in this cycle, so its packet starts in the next. */
void start_packet(struct reference_router *router, const struct request *request)
{
    struct queue *queue = request->queue;
    struct stored_packet *packet = TAILQ_FIRST(&queue->waiting);
    TAILQ_REMOVE(&queue->waiting, packet, list);
    packet->start = router->now + 1;
    queue->ready_from = packet->start + MAX(1, beats_of(router, &packet->header) - 2);
    queue->crossing = packet;
    queue->to_link = request->port == NONE ? NULL : start_on_link(router, request, packet);
    queue->to_fifo =
        request->fifo == NONE ? NULL : start_in_fifo(router, &router->fifos[request->fifo], packet);
    queue->fifo = request->fifo;
    router->next.trace_grant[queue->source] = traced_grant(request);
}

/* T6, or K10 and K11: in the next cycle the packet's tokens go back to the neighbour. */
void refund_packet(struct reference_router *router, int port, const struct header *header)
{
    int tokens = hardware_charge(&router->hardware, header->vc, header->chunks);
    if (router->hardware.reliable) {
        router->sources[port].queues[header->vc].tokens_upstream += tokens;
        router->receivers[port].counts[header->vc] += (uint8_t)tokens;
        router->senders[port].ack_due = true;
    } else {
        router->next.link_refund[port] = pin_byte(header->vc, tokens);
    }
}

/* K9: a bad packet goes on as poisoned, and never shows in a reception FIFO. */
static void finish_crossing(struct reference_router *router, struct queue *queue)
{
    struct stored_packet *packet = queue->crossing;
    if (queue->to_link && router->hardware.reliable)
        add_trailer(router, queue->to_link, packet->bad);
    if (queue->to_fifo && packet->bad)
        remove_from_fifo(router, &router->fifos[queue->fifo], queue->to_fifo);
    recycle_packet(router, packet);
    queue->crossing = NULL;
}

/* A1: beat i crosses in cycle x + i. The copies have had their headers since the grant. */
void cross_switch(struct reference_router *router, struct queue *queue)
{
    const struct stored_packet *packet = queue->crossing;
    int beat = (int)(router->now - packet->start);
    if (beat == 0 && is_input(queue->source) && !packet->unchecked && !packet->bad)
        refund_packet(router, queue->source, &packet->header);
    int from = MAX(beat * router->hardware.link_bytes, HEADER_BYTES);
    int size = MAX((beat + 1) * router->hardware.link_bytes - from, 0);
    if (queue->to_link)
        memcpy(queue->to_link->bytes + from, packet->bytes + from, (size_t)size);
    if (queue->to_fifo)
        memcpy(queue->to_fifo->bytes + from, packet->bytes + from, (size_t)size);
    if (beat == beats_of(router, &packet->header) - 1)
        finish_crossing(router, queue);
}
