/* Packets come in from direct links and from the host: rules L and I. */
#include "model/reference/router_state.h"

/* P1. A packet is stored as it comes, since it may leave before its end is here (cut-through).
 * Tells whether the beat completes the header. Until then `header` is partly the last packet's,
 * which ends no packet early, because even the shortest is longer than a header. */
bool take_beat(struct reference_router *router, int source, const uint8_t *beat)
{
    struct source *input = &router->sources[source];
    size_t width = (size_t)router->hardware.link_bytes;
    size_t offset = width * (size_t)input->beats++;
    memcpy(input->bytes + offset, beat, width);
    input->header = header_read(input->bytes);
    if (offset == 0)
        input->packet = NULL;
    if (input->packet)
        memcpy(input->packet->bytes + offset, beat, width);
    return input->beats == hardware_header_beats(&router->hardware);
}

static void store(struct reference_router *router, struct source *input, int vc,
                  int64_t present_from)
{
    input->packet = append_packet(router, &input->queues[vc].waiting);
    input->packet->header = input->header;
    input->packet->present_from = present_from;
    memcpy(input->packet->bytes, input->bytes, MAX_LINK_BYTES);
}

/* L3, H5, N3 */
void store_link_packet(struct reference_router *router, int port, int64_t present_from)
{
    const struct hardware *hardware = &router->hardware;
    struct source *input = &router->sources[port];
    int vc = input->header.vc;
    if (!hardware_has_vc(hardware, vc))
        return;
    int tokens = hardware->buffer_tokens - input->queues[vc].charged;
    if (tokens < MAX_CHUNKS)
        note_violation(
            router,
            phrase_of("input %s: a packet came on %s, which needs 8 tokens and had %d (SPEC %s)\n"
                      "  Have the neighbour count its tokens from buffer_tokens = %d, and wait for "
                      "refunds.",
                      port_name(port), vc_label(vc).text, tokens,
                      hardware_vc_is_bubble(hardware, vc) ? "T1" : "T4", hardware->buffer_tokens));
    input->queues[vc].charged += hardware_charge(hardware, vc, input->header.chunks);
    store(router, input, vc, present_from);
}

/* L2, L3, T6 */
void receive_direct(struct reference_router *router, int port, const struct input_pins *inputs)
{
    struct source *input = &router->sources[port];
    uint8_t theirs = inputs->link_refund[port];
    uint8_t ours = router->pins.link_refund[port];
    add_tokens(router, port, pin_byte_vc(theirs), pin_byte_value(theirs));
    input->queues[pin_byte_vc(ours)].charged -= pin_byte_value(ours);

    if (!has_bit(inputs->link_valid, port)) {
        if (input->beats == 0)
            return;
        router->errors |= FLAG_FRAMING;
    }
    if (take_beat(router, port, inputs->link_data + port * router->hardware.link_bytes)) {
        store_link_packet(router, port, router->now + 2);
        check_header(router, port);
    }
    if (input->beats == hardware_beats(&router->hardware, input->header.chunks))
        input->beats = 0;
}

/* I2, for the next cycle. */
static bool injection_is_ready(const struct reference_router *router, const struct source *input)
{
    const struct stored_packet *granted = input->queues[0].crossing;
    int held = chunks_in(input->queues[0].waiting);
    if (granted && granted->start > router->now)
        held += granted->header.chunks;
    return input->beats > 0 || held <= router->hardware.fifo_tokens - MAX_CHUNKS;
}

/* I1 to I3, H1 */
void take_injection(struct reference_router *router, int fifo, const struct input_pins *inputs)
{
    struct source *input = &router->sources[PORTS + fifo];
    const uint8_t *beat = inputs->inject_data + fifo * router->hardware.link_bytes;
    if (has_bit(inputs->inject_valid & router->pins.inject_ready, fifo)) {
        if (take_beat(router, PORTS + fifo, beat)) {
            if (!input->header.hints)
                input->header.hints = initial_hints(router, &input->header);
            store(router, input, 0, NEVER);
            check_header(router, PORTS + fifo);
        }
        if (input->packet && input->beats == beats_of(router, input->packet)) {
            input->packet->present_from = router->now + 2;
            input->beats = 0;
        }
    }
    router->next.inject_ready |= (uint16_t)(injection_is_ready(router, input) << fifo);
}
