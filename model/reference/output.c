/* Packets leave: on the links, whose tokens are counted here, and to the host (rules D). */
#include "model/reference/router_state.h"

/* A2, K5: the frame takes the port. */
void book_frame(struct reference_router *router, int port, struct frame frame)
{
    int beats = frame_beats(&router->hardware, frame.kind, frame.content->header.chunks);
    int gap = frame.kind == START_PACKET ? hardware_gap_beats(&router->hardware) : 0;
    router->ports[port].idle_from = frame.start + beats + gap;
    router->ports[port].booked[frame.start % FRAME_SLOTS] = frame;
}

/* G4, for the frame with this start, if there is one. A packet keeps the start of its first
 * sending. */
void count_frame(struct reference_router *router, int port, int64_t start)
{
    const struct frame *frame = &router->ports[port].sending;
    uint32_t *counters = router->ports[port].counters;
    if (!frame->content || frame->start != start)
        return;
    if (frame->kind != START_PACKET) {
        counters[REG_ACKS]++;
    } else if (frame->start != frame->content->start) {
        counters[REG_RETRIES]++;
    } else {
        counters[REG_PACKETS]++;
        counters[frame->content->header.vc] += frame->content->header.chunks;
    }
}

/* A1, L2, K5: beat i is on the pins in cycle x + 1 + i, or a cycle later on a reliable link. */
void send_beat(struct reference_router *router, int port)
{
    const struct hardware *hardware = &router->hardware;
    struct output_pins *pins = hardware->reliable ? &router->after_next : &router->next;
    struct output_port *output = &router->ports[port];
    struct frame *frame = &output->sending;
    const struct frame *booked = &output->booked[router->now % FRAME_SLOTS];
    if (booked->content && booked->start == router->now) {
        *frame = *booked;
        if (hardware->reliable)
            pins->link_start |= (uint16_t)(frame->kind << 2 * port);
    }
    int64_t beat = router->now - frame->start;
    if (!frame->content ||
        beat >= frame_beats(hardware, frame->kind, frame->content->header.chunks))
        return;
    int width = hardware->link_bytes;
    pins->link_valid |= (uint8_t)(1U << port);
    memcpy(pins->link_data + port * width, frame->content->bytes + beat * width, (size_t)width);
}

/* T6, K12, N3: the neighbour has refunded tokens. */
void add_tokens(struct reference_router *router, int port, int vc, int tokens)
{
    const struct hardware *hardware = &router->hardware;
    int *counts = router->ports[port].tokens;
    int owed = hardware_has_vc(hardware, vc) ? hardware->buffer_tokens - counts[vc] : 0;
    if (tokens > owed)
        note_violation(
            router,
            phrase_of("port %s: a refund of %d came for VC %d, which was owed %d (SPEC %s)\n"
                      "  Have the neighbour refund what a packet was charged, once, on its VC.",
                      port_name(port), tokens, vc, owed, hardware->reliable ? "K12" : "T6"));
    else if (tokens > 0)
        counts[vc] += tokens;
}

/* D2, K10. With reliable links a packet shows only once all of it has crossed. */
void drive_reception(struct reference_router *router, int fifo, const struct input_pins *inputs)
{
    struct reception_fifo *reception = &router->fifos[fifo];
    if (has_bit(router->pins.receive_valid & inputs->receive_ready, fifo)) {
        reception->beats_taken++;
        if (has_bit(router->pins.receive_last, fifo)) {
            delete_packet(router, &reception->packets, reception->packets);
            reception->beats_taken = 0;
        }
    }
    const struct stored_packet *packet = reception->packets;
    if (!packet)
        return;
    int beat = reception->beats_taken;
    int last = beats_of(router, packet) - 1;
    int64_t crossed = packet->start + (router->hardware.reliable ? last : beat);
    if (router->now + 1 < crossed + 3)
        return;
    int width = router->hardware.link_bytes;
    router->next.receive_valid |= (uint16_t)(1U << fifo);
    router->next.receive_last |= (uint16_t)((beat == last) << fifo);
    memcpy(router->next.receive_data + fifo * width, packet->bytes + beat * width, (size_t)width);
}
