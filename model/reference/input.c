/* Packets come in from direct links and from the host: rules L and I. */
#include <string.h>

#include "model/reference/router_state.h"

/* P1. A packet is stored as it comes, since it may leave before its end is here (cut-through). */
void take_beat(struct reference_router *router, int source, const uint8_t *vector, int element)
{
    struct arrival *arrival = &router->sources[source].arrival;
    size_t width = (size_t)router->hardware.link_bytes;
    size_t offset = width * (size_t)arrival->beats++;
    memcpy(arrival->bytes + offset, vector + width * (size_t)element, width);
    if (offset == 0)
        arrival->packet = NULL;
    if (arrival->packet)
        memcpy(arrival->packet->bytes + offset, arrival->bytes + offset, width);
}

/* Whether the latest beat was the header's last. */
bool header_is_complete(const struct reference_router *router, int source)
{
    return router->sources[source].arrival.beats == hardware_header_beats(&router->hardware);
}

/* L2. The shortest packet is longer than a header, so stale header bytes cannot end one. */
static bool packet_is_complete(const struct reference_router *router, const struct arrival *arrival)
{
    struct header header = header_read(arrival->bytes);
    return arrival->beats == beats_of(router, &header);
}

static struct stored_packet *store(struct reference_router *router, struct queue *queue)
{
    struct arrival *arrival = &router->sources[queue->source].arrival;
    arrival->packet = append_packet(router, &queue->waiting);
    arrival->packet->header = header_read(arrival->bytes);
    memcpy(arrival->packet->bytes, arrival->bytes, MAX_LINK_BYTES);
    return arrival->packet;
}

/* L3, H5 */
void store_link_packet(struct reference_router *router, int port, int64_t present_from)
{
    const struct hardware *hardware = &router->hardware;
    struct header header = header_read(router->sources[port].arrival.bytes);
    if (!hardware_has_vc(hardware, header.vc))
        return;
    struct queue *queue = &router->sources[port].queues[header.vc];
    if (queue->tokens_upstream < MAX_CHUNKS) {
        note_violation(
            router,
            "input %s: a packet came on %s, which needs 8 tokens and had %d (SPEC %s)\n"
            "  Have the neighbour count its tokens from buffer_tokens = %d, and wait for refunds.",
            port_name(port), vc_label(header.vc).text, queue->tokens_upstream,
            hardware_vc_is_bubble(hardware, header.vc) ? "T1" : "T4", hardware->buffer_tokens);
        return;
    }
    queue->tokens_upstream -= hardware_charge(hardware, header.vc, header.chunks);
    store(router, queue)->present_from = present_from;
}

/* L2, L3, T6 */
void receive_direct(struct reference_router *router, int port, const struct input_pins *inputs)
{
    uint8_t theirs = inputs->link_refund[port];
    uint8_t ours = router->pins.link_refund[port];
    add_tokens(router, port, pin_byte_vc(theirs), pin_byte_value(theirs));
    router->sources[port].queues[pin_byte_vc(ours)].tokens_upstream += pin_byte_value(ours);

    struct arrival *arrival = &router->sources[port].arrival;
    if (!has_bit(inputs->link_valid, port)) {
        if (arrival->beats == 0)
            return;
        router->raised_errors |= FLAG_FRAMING;
    }
    take_beat(router, port, inputs->link_data, port);
    if (header_is_complete(router, port)) {
        struct header header = header_read(arrival->bytes);
        bool malformed = !check_header(router, port, &header);
        store_link_packet(router, port, router->now + 2);
        if (arrival->packet)
            arrival->packet->malformed = malformed;
    }
    if (packet_is_complete(router, arrival))
        arrival->beats = 0;
}

/* I2, for the next cycle. */
static bool injection_is_ready(const struct reference_router *router, const struct source *source)
{
    const struct queue *queue = &source->queues[0];
    const struct stored_packet *packet = queue->crossing;
    int held = packet && packet->start > router->now ? packet->header.chunks : 0;
    for (packet = TAILQ_FIRST(&queue->waiting); packet; packet = TAILQ_NEXT(packet, list))
        held += packet->header.chunks;
    return source->arrival.beats > 0 || held <= FIFO_TOKENS - MAX_CHUNKS;
}

/* I1 to I3, H1 */
void take_injection(struct reference_router *router, int fifo, const struct input_pins *inputs)
{
    struct source *source = &router->sources[PORTS + fifo];
    if (has_bit(inputs->inject_valid & router->pins.inject_ready, fifo)) {
        take_beat(router, PORTS + fifo, inputs->inject_data, fifo);
        if (header_is_complete(router, PORTS + fifo)) {
            struct stored_packet *packet = store(router, &source->queues[0]);
            if (!packet->header.hints)
                packet->header.hints = initial_hints(router, &packet->header);
            packet->malformed = !check_header(router, PORTS + fifo, &packet->header);
        }
        if (source->arrival.packet && packet_is_complete(router, &source->arrival)) {
            source->arrival.packet->present_from = router->now + 2;
            source->arrival.beats = 0;
        }
    }
    router->next.inject_ready |= (uint16_t)(injection_is_ready(router, source) << fifo);
}
