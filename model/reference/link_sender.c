/* The sending half of a reliable link, which retransmits by go-back-N: K2 to K7, K11 to K15. */
#include <string.h>

#include "model/common/crc.h"
#include "model/reference/router_state.h"

enum { ACK_FLAGS_SHIFT = 6 }; /* K3 */

static int number_after(const struct link_sender *sender, int number)
{
    return (number + sender->resend_fifo[number].header.chunks) % SEQUENCE_NUMBERS;
}

static int chunks_held(const struct link_sender *sender)
{
    return (sender->next_number - sender->oldest + SEQUENCE_NUMBERS) % SEQUENCE_NUMBERS;
}

/* K2, K7 */
struct stored_packet *add_to_resend_fifo(struct reference_router *router, int port,
                                         const struct stored_packet *packet)
{
    struct link_sender *sender = &router->senders[port];
    struct stored_packet *kept = &sender->resend_fifo[sender->next_number];
    *kept = *packet;
    kept->bytes[SEQUENCE_BYTE] = (uint8_t)sender->next_number;
    kept->bytes[CRC8_BYTE] = crc8(kept->bytes, CRC8_BYTE);
    sender->next_number = number_after(sender, sender->next_number);
    return kept;
}

/* K4 */
static void add_crc24(uint8_t *frame, int size)
{
    uint32_t crc = crc24(frame, (size_t)size - CRC24_BYTES);
    for (int byte = 0; byte < CRC24_BYTES; byte++)
        frame[size - 1 - byte] = (uint8_t)(crc >> 8 * byte);
}

/* K2, K4 */
void add_trailer(const struct reference_router *router, struct stored_packet *packet, bool bad)
{
    int size = packet->header.chunks * CHUNK_BYTES;
    int trailer = hardware_trailer_beats(&router->hardware) * router->hardware.link_bytes;
    memset(packet->bytes + size, 0, (size_t)trailer);
    packet->bytes[size] = !bad;
    add_crc24(packet->bytes, size + trailer);
}

/* K5: a beat reaches the pins one cycle later than on a direct link. */
void delay_beat(struct reference_router *router, int port, unsigned start)
{
    struct link_sender *sender = &router->senders[port];
    struct output_pins *next = &router->next;
    size_t width = (size_t)router->hardware.link_bytes;
    uint8_t *data = next->link_data + width * (size_t)port;
    struct link_beat earlier = sender->delayed;
    sender->delayed = (struct link_beat){.valid = has_bit(next->link_valid, port), .start = start};
    memcpy(sender->delayed.data, data, width);
    next->link_valid = (uint8_t)((next->link_valid & ~(1U << port)) | earlier.valid << port);
    next->link_start |= (uint16_t)(earlier.start << 2 * port);
    memcpy(data, earlier.data, width);
}

/* K7 */
bool resend_fifo_has_room(const struct reference_router *router, const struct request *request)
{
    int tokens = FIFO_TOKENS - chunks_held(&router->senders[request->port]);
    if (tokens < MAX_CHUNKS)
        return NO_BECAUSE(request->why, "K7", "the resend FIFO of %p needs 8 tokens, and has %d",
                          request->port, tokens);
    return true;
}

/* K3, K11, K15 */
static void send_ack(struct reference_router *router, int port)
{
    struct link_sender *sender = &router->senders[port];
    const struct link_receiver *receiver = &router->receivers[port];
    int beats = hardware_ack_beats(&router->hardware);
    sender->told = sender->gap ? 0 : router->guard.upstream[port];
    uint8_t *bytes = memset(sender->ack.bytes, 0, MAX_LINK_BYTES);
    bytes[0] = (uint8_t)(sender->told << ACK_FLAGS_SHIFT | (unsigned)receiver->expected);
    memcpy(bytes + 1, receiver->counts, (size_t)hardware_vc_numbers(&router->hardware));
    add_crc24(bytes, beats * router->hardware.link_bytes);
    book_frame(router, port,
               (struct frame){.kind = sender->poll_due ? START_POLL : START_ACK,
                              .start = router->now + 2,
                              .beats = beats,
                              .content = &sender->ack});
    sender->next_ack_from = router->now + beats + 2;
    sender->ack_due = sender->poll_due = sender->gap = false;
}

/* K13 */
static void resend_packet(struct reference_router *router, int port)
{
    struct link_sender *sender = &router->senders[port];
    const struct stored_packet *packet = &sender->resend_fifo[sender->next_to_resend];
    int beats = beats_of(router, &packet->header) + hardware_trailer_beats(&router->hardware);
    book_frame(router, port,
               (struct frame){.kind = START_PACKET,
                              .resent = true,
                              .start = router->now + 2,
                              .beats = beats,
                              .content = packet});
    sender->next_to_resend = number_after(sender, sender->next_to_resend);
    sender->resending = sender->next_to_resend != sender->next_number;
}

/* K15, in a cycle that claims no acknowledgement. */
static void watch_guard_flags(struct link_sender *sender, unsigned flags)
{
    sender->ack_due |= sender->gap || flags != sender->told;
    sender->gap |= !flags && sender->told;
}

/* K6. It comes before both stages of allocation, which then find the port busy. */
void claim_port(struct reference_router *router, int port)
{
    struct link_sender *sender = &router->senders[port];
    bool port_is_free = is_free(router, router->ports[port].idle_from, CHOOSE_STAGE);
    if (port_is_free && sender->ack_due && router->now >= sender->next_ack_from) {
        send_ack(router, port);
        return;
    }
    if (port_is_free && sender->resending)
        resend_packet(router, port);
    watch_guard_flags(sender, router->guard.upstream[port]);
}

/* K12, K17 */
static void free_packets_before(struct reference_router *router, int port, int number)
{
    struct link_sender *sender = &router->senders[port];
    for (; sender->oldest != number; sender->oldest = number_after(sender, sender->oldest)) {
        const struct stored_packet *packet = &sender->resend_fifo[sender->oldest];
        int beats = beats_of(router, &packet->header) + hardware_trailer_beats(&router->hardware);
        if (chunks_held(sender) == 0 || packet->start + 2 + beats >= router->now) {
            note_violation(router,
                           "port %s: an acknowledgement had the number %d, which does not follow a "
                           "packet that was sent whole (SPEC K12)\n"
                           "  Have the neighbour acknowledge the number that it expects next.",
                           port_name(port), number);
            return;
        }
    }
}

/* K12, K15, for one whose last beat came in the cycle before. Tells whether it is progress. */
static bool take_ack(struct reference_router *router, int port, const uint8_t *ack)
{
    struct link_sender *sender = &router->senders[port];
    int number = ack[0] % SEQUENCE_NUMBERS;
    bool progress = number != sender->oldest || chunks_held(sender) == 0;
    free_packets_before(router, port, number);
    for (int vc = 0; vc < hardware_vc_numbers(&router->hardware); vc++) {
        add_tokens(router, port, vc, (uint8_t)(ack[1 + vc] - sender->counts_seen[vc]));
        sender->counts_seen[vc] = ack[1 + vc];
    }
    if (router->hardware.guard)
        router->guard.held[port] = ack[0] >> ACK_FLAGS_SHIFT;
    return progress;
}

/* K13 */
static bool sender_waits(const struct reference_router *router, int port)
{
    const struct hardware *hardware = &router->hardware;
    for (int vc = 0; vc < hardware_vc_numbers(hardware); vc++)
        if (hardware_has_vc(hardware, vc) &&
            router->ports[port].tokens[vc] < hardware->buffer_tokens)
            return true;
    return chunks_held(&router->senders[port]) > 0 || router->guard.held[port];
}

/* K13, K14 */
static void expire(struct reference_router *router, int port)
{
    struct link_sender *sender = &router->senders[port];
    if (chunks_held(sender) > 0) {
        sender->resending = true;
        sender->next_to_resend = sender->oldest;
    } else {
        sender->ack_due = sender->poll_due = true;
    }
    if (sender->expiries < LINK_TRIES)
        sender->expiries++;
    if (sender->expiries == LINK_TRIES)
        router->raised_errors |= (uint32_t)FLAG_LINK_FAILED << port;
}

/* K12 to K14: the acknowledgement that came in the cycle before, and the timer. */
void advance_sender(struct reference_router *router, int port)
{
    struct link_sender *sender = &router->senders[port];
    const struct link_event *event = &router->receivers[port].one_ago;
    const struct frame *frame = &router->ports[port].sending;
    bool starts_oldest =
        frame->start == router->now && frame->content == &sender->resend_fifo[sender->oldest];
    bool restarts = starts_oldest || !sender_waits(router, port);
    if ((event->end == END_ACK || event->end == END_POLL) && take_ack(router, port, event->ack)) {
        restarts = true;
        sender->expiries = 0;
    }
    bool expires = !restarts && router->now == sender->deadline;
    if (expires)
        expire(router, port);
    uint32_t timeout = router->registers[REG_TIMEOUT];
    if (restarts || expires)
        sender->deadline = router->now + (timeout > 0 ? timeout : 65536);
}
