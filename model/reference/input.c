/* Packets come in a beat at a time, and are stored: P1, U2, and rules L for direct links. */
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
    if (input->packet && offset < (size_t)router->hardware.max_chunks * CHUNK_BYTES) /* U2 */
        memcpy(input->packet->bytes + offset, beat, width);
    return input->beats == hardware_header_beats(&router->hardware);
}

/* U2, E2, in the cycle in which the header ends. */
void store_packet(struct reference_router *router, int source, int vc, int64_t present_from)
{
    struct source *input = &router->sources[source];
    struct stored_packet *packet = append_packet(router, &input->queues[vc].waiting);
    packet->header = input->header;
    packet->header.chunks = (uint8_t)MIN(input->header.chunks, router->hardware.max_chunks);
    packet->header_end = router->now;
    packet->initial_age = is_input(source) ? input->header.age : 0;
    packet->present_from = present_from;
    memcpy(packet->bytes, input->bytes, MAX_LINK_BYTES);
    input->packet = packet;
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
    if (tokens < hardware->max_chunks)
        note_violation(
            router,
            phrase_of("input %s: a packet came on %s, which needs %d tokens and had %d (SPEC %s)\n"
                      "  Have the neighbour count its tokens from buffer_tokens = %d, and wait for "
                      "refunds.",
                      port_name(port), vc_label(vc).text, hardware->max_chunks, tokens,
                      hardware_vc_is_bubble(hardware, vc) ? "T1" : "T4", hardware->buffer_tokens));
    store_packet(router, port, vc, present_from);
    input->queues[vc].charged += hardware_charge(hardware, vc, input->packet->header.chunks);
}

/* L2, L3, T6, Q1 */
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
        store_link_packet(router, port, router->now + hardware_present_delay(&router->hardware));
        check_header(router, port);
    }
    if (input->beats == hardware_beats(&router->hardware, input->header.chunks))
        input->beats = 0;
}
