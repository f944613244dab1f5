/* The receiving half of a reliable link: K8 to K11. */
#include <string.h>
#include <sys/param.h>

#include "model/common/crc.h"
#include "model/reference/router_state.h"

/* K8, in cycle a. */
static void accept_header(struct reference_router *router, int port, struct link_event *event)
{
    struct link_receiver *receiver = &router->receivers[port];
    struct arrival *arrival = &router->sources[port].arrival;
    if (crc8(arrival->bytes, HEADER_BYTES) != 0) {
        arrival->beats = 0;
        return;
    }
    receiver->accepted = arrival->bytes[SEQUENCE_BYTE] % SEQUENCE_NUMBERS == receiver->expected;
    event->header_accepted = receiver->accepted;
    if (receiver->accepted)
        store_link_packet(router, port, router->now + 4);
    if (arrival->packet) {
        arrival->packet->bytes[SEQUENCE_BYTE] = arrival->packet->bytes[CRC8_BYTE] = 0;
        arrival->packet->unchecked = true;
    }
}

/* K8, K12, in cycle t. */
static enum frame_end judge_frame(const struct reference_router *router, int port)
{
    const struct link_receiver *receiver = &router->receivers[port];
    const struct arrival *arrival = &router->sources[port].arrival;
    bool intact =
        crc24(arrival->bytes, (size_t)arrival->beats * (size_t)router->hardware.link_bytes) == 0;
    if (receiver->kind != START_PACKET)
        return !intact ? NO_END : receiver->kind == START_POLL ? END_POLL : END_ACK;
    if (!receiver->accepted)
        return END_IGNORED;
    if (!intact)
        return END_DAMAGED;
    uint8_t valid_byte = arrival->bytes[header_read(arrival->bytes).chunks * CHUNK_BYTES];
    return valid_byte & 1 ? END_GOOD : END_POISONED;
}

/* K9, in cycle t. */
static void mark_bad(struct reference_router *router, int port, const struct link_event *event)
{
    struct queue *queue = &router->sources[port].queues[event->header.vc];
    event->packet->bad = true;
    queue->ready_from = MAX(queue->ready_from, router->now + 3);
    if (event->end == END_DAMAGED) /* K10: its resend uses the same tokens */
        queue->tokens_upstream +=
            hardware_charge(&router->hardware, queue->vc, event->header.chunks);
}

/* K1, K8: the beat that is on the input in this cycle. */
static struct link_event take_frame_beat(struct reference_router *router, int port,
                                         const struct input_pins *inputs)
{
    const struct hardware *hardware = &router->hardware;
    struct link_receiver *receiver = &router->receivers[port];
    struct arrival *arrival = &router->sources[port].arrival;
    bool valid = has_bit(inputs->link_valid, port);
    if (arrival->beats == 0)
        receiver->kind = valid ? pin_pair(inputs->link_start, port) : START_NONE;
    if (receiver->kind == START_NONE)
        return (struct link_event){0};

    take_beat(router, port, inputs->link_data, port);
    struct link_event event = {.missing_beat = !valid, .header = header_read(arrival->bytes)};
    int beats = hardware_ack_beats(hardware);
    if (receiver->kind == START_PACKET) {
        beats = beats_of(router, &event.header) + hardware_trailer_beats(hardware);
        if (header_is_complete(router, port))
            accept_header(router, port, &event);
    }
    event.packet = arrival->packet;
    if (arrival->beats == beats) {
        event.end = judge_frame(router, port);
        memcpy(event.ack, arrival->bytes, sizeof event.ack);
        arrival->beats = 0;
    }
    if (event.packet && (event.end == END_POISONED || event.end == END_DAMAGED))
        mark_bad(router, port, &event);
    return event;
}

/* K8, K11: what counts from cycle t + 2. */
static void one_cycle_after(struct reference_router *router, int port,
                            const struct link_event *event)
{
    struct link_receiver *receiver = &router->receivers[port];
    if (event->end == END_GOOD || event->end == END_POISONED)
        receiver->expected = (receiver->expected + event->header.chunks) % SEQUENCE_NUMBERS;
    if (event->end == END_POLL)
        router->senders[port].ack_due = true;
}

/* K9, K10, in cycle t + 2. A good packet without a start is refunded when it starts. */
static void settle_packet(struct reference_router *router, int port, const struct link_event *event)
{
    struct stored_packet *packet = event->packet;
    bool started = packet->start <= router->now;
    packet->unchecked = false;
    if (event->end == END_POISONED || (event->end == END_GOOD && started))
        refund_packet(router, port, &packet->header);
    if (packet->bad && !started) {
        TAILQ_REMOVE(&router->sources[port].queues[packet->header.vc].waiting, packet, list);
        recycle_packet(router, packet);
    }
}

/* K8 to K11: what counts from cycle a + 3 or t + 3. */
static void two_cycles_after(struct reference_router *router, int port,
                             const struct link_event *event)
{
    if (event->missing_beat)
        router->raised_errors |= FLAG_FRAMING;
    if (event->header_accepted && !check_header(router, port, &event->header) && event->packet)
        event->packet->malformed = true;
    if (event->end == NO_END || event->end == END_ACK || event->end == END_POLL)
        return;
    router->senders[port].ack_due = true;
    if (event->packet)
        settle_packet(router, port, event);
}

void receive_reliable(struct reference_router *router, int port, const struct input_pins *inputs)
{
    struct link_receiver *receiver = &router->receivers[port];
    two_cycles_after(router, port, &receiver->two_ago);
    one_cycle_after(router, port, &receiver->one_ago);
    receiver->two_ago = receiver->one_ago;
    receiver->one_ago = take_frame_beat(router, port, inputs);
}
