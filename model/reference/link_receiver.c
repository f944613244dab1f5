/* The receiving half of a reliable link: K8 to K11. A packet's frame has two beats or more, so its
 * source still has its header in cycle a + 2, and all of any frame in cycle t + 1. */
#include "model/common/crc.h"
#include "model/reference/router_state.h"

/* K8, in cycle a. */
static bool accept_header(struct reference_router *router, int port)
{
    struct source *input = &router->sources[port];
    if (crc8(input->bytes, HEADER_BYTES) != 0) {
        input->beats = 0;
        return false;
    }
    if (input->bytes[SEQUENCE_BYTE] % SEQUENCE_NUMBERS != router->links[port].expected)
        return false;
    store_link_packet(router, port, router->now + 4);
    if (input->packet) {
        input->packet->bytes[SEQUENCE_BYTE] = input->packet->bytes[HEADER_CRC_BYTE] = 0;
        input->packet->unchecked = true;
        input->packet->header_end += 2; /* E2 too has a + 2 in place of a */
    }
    return true;
}

/* K8, K12, in cycle t. */
static enum frame_end judge_frame(const struct reference_router *router, int port)
{
    const struct reliable_link *link = &router->links[port];
    const struct source *input = &router->sources[port];
    bool intact =
        crc24(input->bytes, (size_t)input->beats * (size_t)router->hardware.link_bytes) == 0;
    if (link->kind != START_PACKET)
        return !intact ? NO_END : link->kind == START_POLL ? END_POLL : END_ACK;
    if (!link->accepted)
        return END_IGNORED;
    if (!intact)
        return END_CORRUPTED;
    uint8_t valid_byte = input->bytes[input->header.chunks * CHUNK_BYTES];
    return valid_byte & 1 ? END_GOOD : END_POISONED;
}

/* K9, in cycle t. */
static void mark_bad(struct reference_router *router, struct source *input, enum frame_end end)
{
    struct queue *queue = &input->queues[input->header.vc];
    input->packet->bad = true;
    queue->ready_from = MAX(queue->ready_from, router->now + 3);
    if (end == END_CORRUPTED) /* K10: its retransmission uses the same tokens */
        queue->charged -=
            hardware_charge(&router->hardware, input->header.vc, input->packet->header.chunks);
}

/* K1, K8: the beat that is on the input in this cycle. */
static struct link_event take_frame_beat(struct reference_router *router, int port,
                                         const struct input_pins *inputs)
{
    struct reliable_link *link = &router->links[port];
    struct source *input = &router->sources[port];
    bool valid = has_bit(inputs->link_valid, port);
    if (input->beats == 0)
        link->kind = valid ? pin_pair(inputs->link_start, port) : START_NONE;
    if (link->kind == START_NONE)
        return (struct link_event){0};

    struct link_event event = {.missing_beat = !valid};
    const uint8_t *beat = inputs->link_data + port * router->hardware.link_bytes;
    if (take_beat(router, port, beat) && link->kind == START_PACKET)
        event.header_accepted = link->accepted = accept_header(router, port);
    if (input->beats == frame_beats(&router->hardware, link->kind, input->header.chunks)) {
        event.end = judge_frame(router, port);
        event.packet = input->packet;
        input->beats = 0;
    }
    if (event.packet && event.end != END_GOOD)
        mark_bad(router, input, event.end);
    return event;
}

/* K9, K10, in cycle t + 2. A good packet without a start is refunded when it starts. */
static void settle_packet(struct reference_router *router, int port, const struct link_event *event)
{
    struct source *input = &router->sources[port];
    struct stored_packet *packet = event->packet;
    bool started = packet->start <= router->now;
    packet->unchecked = false;
    if (event->end == END_POISONED || (event->end == END_GOOD && started))
        refund_packet(router, port, &packet->header);
    if (packet->bad && !started)
        delete_packet(router, &input->queues[packet->header.vc].waiting, packet);
    else if (packet == input->discarded)
        delete_packet(router, &input->discarded, packet);
}

/* K8, K11. What is done two cycles after a beat counts from cycle a + 3 or t + 3, and what is done
 * one cycle after it from t + 2. */
void receive_reliable(struct reference_router *router, int port, const struct input_pins *inputs)
{
    struct reliable_link *link = &router->links[port];
    if (link->two_ago.missing_beat)
        router->errors |= FLAG_FRAMING;
    if (link->two_ago.header_accepted)
        check_header(router, port);
    if (link->two_ago.packet)
        settle_packet(router, port, &link->two_ago);
    if (link->two_ago.end >= END_IGNORED || link->one_ago.end == END_POLL)
        link->ack_due = true;
    if (link->one_ago.end == END_GOOD || link->one_ago.end == END_POISONED)
        link->expected = (link->expected + router->sources[port].header.chunks) % SEQUENCE_NUMBERS;
    link->two_ago = link->one_ago;
    link->one_ago = take_frame_beat(router, port, inputs);
}
