/* Packets leave: on the links, whose tokens are counted here, and to the host (rules D). */
#include <string.h>

#include "model/reference/router_state.h"

/* A2, K5: the frame takes the port. */
void book_frame(struct reference_router *router, int port, struct frame frame)
{
    int gap = frame.kind == START_PACKET ? hardware_gap_beats(&router->hardware) : 0;
    router->ports[port].idle_from = frame.start + frame.beats + gap;
    router->ports[port].booked[frame.start % FRAME_SLOTS] = frame;
}

/* G4 */
static void count_frame(struct output_port *port, const struct frame *frame)
{
    if (frame->kind != START_PACKET) {
        port->counters[REG_ACKS]++;
    } else if (frame->resent) {
        port->counters[REG_RETRIES]++;
    } else {
        port->counters[REG_PACKETS]++;
        port->counters[frame->content->header.vc] += frame->content->header.chunks;
    }
}

/* A1, L2: beat i is on the pins in cycle x + 1 + i. */
void send_beat(struct reference_router *router, int port)
{
    struct output_port *output = &router->ports[port];
    const struct frame *booked = &output->booked[router->now % FRAME_SLOTS];
    bool starts = booked->kind != START_NONE && booked->start == router->now;
    if (starts) {
        output->sending = *booked;
        count_frame(output, booked);
    }
    int width = router->hardware.link_bytes;
    int64_t beat = router->now - output->sending.start;
    if (beat < output->sending.beats) {
        router->next.link_valid |= (uint8_t)(1U << port);
        memcpy(router->next.link_data + port * width, output->sending.content->bytes + beat * width,
               (size_t)width);
    }
    if (router->hardware.reliable)
        delay_beat(router, port, starts ? booked->kind : START_NONE);
}

/* T6, K12: the neighbour has refunded tokens. */
void add_tokens(struct reference_router *router, int port, int vc, int tokens)
{
    if (tokens == 0)
        return;
    int owed = hardware_has_vc(&router->hardware, vc)
                   ? router->hardware.buffer_tokens - router->ports[port].tokens[vc]
                   : 0;
    if (tokens > owed)
        note_violation(router,
                       "port %s: a refund of %d came for VC %d, which was owed %d (SPEC %s)\n"
                       "  Have the neighbour refund what a packet was charged, once, on its VC.",
                       port_name(port), tokens, vc, owed, router->hardware.reliable ? "K12" : "T6");
    else
        router->ports[port].tokens[vc] += tokens;
}

/* X2 */
void show_tokens(struct reference_router *router)
{
    int vcs = hardware_vc_numbers(&router->hardware);
    for (int port = 0; port < PORTS; port++)
        for (int vc = 0; vc < vcs; vc++)
            router->next.trace_tokens[port * vcs + vc] = (uint8_t)router->ports[port].tokens[vc];
}

/* D1 */
void remove_from_fifo(struct reference_router *router, struct reception_fifo *fifo,
                      struct stored_packet *packet)
{
    fifo->tokens += packet->header.chunks;
    TAILQ_REMOVE(&fifo->packets, packet, list);
    recycle_packet(router, packet);
}

/* D2, K10. With reliable links a packet shows only once all of it has crossed. */
void drive_reception(struct reference_router *router, int fifo, const struct input_pins *inputs)
{
    struct reception_fifo *reception = &router->fifos[fifo];
    if (has_bit(router->pins.receive_valid & inputs->receive_ready, fifo)) {
        reception->beats_taken++;
        if (has_bit(router->pins.receive_last, fifo)) {
            remove_from_fifo(router, reception, TAILQ_FIRST(&reception->packets));
            reception->beats_taken = 0;
        }
    }
    const struct stored_packet *packet = TAILQ_FIRST(&reception->packets);
    if (!packet)
        return;
    int beat = reception->beats_taken;
    int last = beats_of(router, &packet->header) - 1;
    int64_t crossed = packet->start + (router->hardware.reliable ? last : beat);
    if (router->now + 1 < crossed + 3)
        return;
    int width = router->hardware.link_bytes;
    router->next.receive_valid |= (uint16_t)(1U << fifo);
    router->next.receive_last |= (uint16_t)((beat == last) << fifo);
    memcpy(router->next.receive_data + fifo * width, packet->bytes + beat * width, (size_t)width);
}
