/* The sending half of a reliable link, which retransmits by go-back-N: K2 to K7, K11 to K15. */
#include "model/common/crc.h"
#include "model/reference/router_state.h"

static int number_after(const struct reliable_link *link, int number)
{
    return (number + link->replay_buffer[number].header.chunks) % SEQUENCE_NUMBERS;
}

static int chunks_held(const struct reliable_link *link)
{
    return (link->next_number - link->oldest + SEQUENCE_NUMBERS) % SEQUENCE_NUMBERS;
}

/* K2, K7 */
struct stored_packet *add_to_replay_buffer(struct reliable_link *link,
                                           const struct stored_packet *packet)
{
    struct stored_packet *kept = &link->replay_buffer[link->next_number];
    *kept = *packet;
    kept->bytes[SEQUENCE_BYTE] = (uint8_t)link->next_number;
    kept->bytes[HEADER_CRC_BYTE] = crc8(kept->bytes, HEADER_CRC_BYTE);
    link->next_number = number_after(link, link->next_number);
    return kept;
}

/* K2, K4 */
void add_trailer(const struct hardware *hardware, struct stored_packet *packet, bool bad)
{
    size_t size = (size_t)packet->header.chunks * CHUNK_BYTES;
    size_t trailer = (size_t)hardware_trailer_beats(hardware) * (size_t)hardware->link_bytes;
    memset(packet->bytes + size, 0, trailer);
    packet->bytes[size] = !bad;
    end_with_crc24(packet->bytes, size + trailer);
}

/* K7 */
bool replay_buffer_has_room(const struct reference_router *router, const struct request *request)
{
    int tokens = REPLAY_TOKENS - chunks_held(&router->links[request->port]);
    return tokens >= router->hardware.max_chunks ||
           NO_BECAUSE(request, "K7", "the replay buffer of %p needs %d tokens, and has %d",
                      request->port, router->hardware.max_chunks, tokens);
}

/* K3, K11, K15 */
static void send_ack(struct reference_router *router, int port)
{
    struct reliable_link *link = &router->links[port];
    int beats = hardware_ack_beats(&router->hardware);
    link->told = link->gap ? 0 : router->guard.upstream[port];
    uint8_t *bytes = memset(link->ack.bytes, 0, MAX_LINK_BYTES);
    bytes[0] = (uint8_t)(link->told << ACK_FLAGS_SHIFT | (unsigned)link->expected);
    memcpy(bytes + 1, link->counts, (size_t)hardware_vc_numbers(&router->hardware));
    end_with_crc24(bytes, (size_t)beats * (size_t)router->hardware.link_bytes);
    unsigned kind = link->poll_due ? START_POLL : START_ACK;
    book_frame(router, port, (struct frame){kind, router->now + 2, &link->ack});
    link->next_ack_from = router->now + beats + 2;
    link->ack_due = link->poll_due = link->gap = false;
}

/* K13 */
static void retransmit_packet(struct reference_router *router, int port)
{
    struct reliable_link *link = &router->links[port];
    const struct stored_packet *packet = &link->replay_buffer[link->next_to_retransmit];
    book_frame(router, port, (struct frame){START_PACKET, router->now + 2, packet});
    link->next_to_retransmit = number_after(link, link->next_to_retransmit);
    link->retransmitting = link->next_to_retransmit != link->next_number;
}

/* K6, K15. It comes before both stages of allocation, which then find the port busy. */
void claim_port(struct reference_router *router, int port)
{
    struct reliable_link *link = &router->links[port];
    bool port_is_free = router->now + CHOOSE_STAGE >= router->ports[port].idle_from;
    if (port_is_free && link->ack_due && router->now >= link->next_ack_from) {
        send_ack(router, port);
        return;
    }
    if (port_is_free && link->retransmitting)
        retransmit_packet(router, port);
    unsigned flags = router->guard.upstream[port];
    link->ack_due |= link->gap || flags != link->told;
    link->gap |= !flags && link->told;
}

/* K12, K17 */
static void free_packets_before(struct reference_router *router, int port, int number)
{
    struct reliable_link *link = &router->links[port];
    for (; link->oldest != number; link->oldest = number_after(link, link->oldest)) {
        const struct stored_packet *packet = &link->replay_buffer[link->oldest];
        int beats = frame_beats(&router->hardware, START_PACKET, packet->header.chunks);
        if (chunks_held(link) == 0 || packet->start + 2 + beats >= router->now) {
            note_violation(
                router,
                phrase_of("port %s: an acknowledgement had the number %d, which does not follow a "
                          "packet that was sent whole (SPEC K12)\n"
                          "  Have the neighbour acknowledge the number that it expects next.",
                          port_name(port), number));
            return;
        }
    }
}

/* K12, K15, for one whose last beat came in the cycle before. Tells whether it is progress. */
static bool take_ack(struct reference_router *router, int port)
{
    struct reliable_link *link = &router->links[port];
    const uint8_t *ack = router->sources[port].bytes;
    int number = ack[0] % SEQUENCE_NUMBERS;
    bool progress = number != link->oldest || chunks_held(link) == 0;
    free_packets_before(router, port, number);
    for (int vc = 0; vc < hardware_vc_numbers(&router->hardware); vc++) {
        add_tokens(router, port, vc, (uint8_t)(ack[1 + vc] - link->counts_seen[vc]));
        link->counts_seen[vc] = ack[1 + vc];
    }
    if (router->hardware.guard)
        router->guard.held[port] = ack[0] >> ACK_FLAGS_SHIFT;
    return progress;
}

/* K13 */
static bool sender_waits(const struct reference_router *router, int port)
{
    const struct hardware *hardware = &router->hardware;
    const int *tokens = router->ports[port].tokens;
    for (int vc = 0; vc < hardware_vc_numbers(hardware); vc++)
        if (hardware_has_vc(hardware, vc) && tokens[vc] < hardware->buffer_tokens)
            return true;
    return chunks_held(&router->links[port]) > 0 || router->guard.held[port];
}

/* K13, K14 */
static void expire(struct reference_router *router, int port)
{
    struct reliable_link *link = &router->links[port];
    if (chunks_held(link) > 0) {
        link->retransmitting = true;
        link->next_to_retransmit = link->oldest;
    } else {
        link->ack_due = link->poll_due = true;
    }
    link->expiries = MIN(link->expiries + 1, LINK_TRIES);
    if (link->expiries == LINK_TRIES)
        router->errors |= (uint32_t)FLAG_LINK_FAILED << port;
}

/* K12 to K14: the acknowledgement that came in the cycle before, and the timer. */
void advance_sender(struct reference_router *router, int port)
{
    struct reliable_link *link = &router->links[port];
    const struct frame *frame = &router->ports[port].sending;
    bool starts_oldest =
        frame->start == router->now && frame->content == &link->replay_buffer[link->oldest];
    bool restarts = starts_oldest || !sender_waits(router, port);
    if ((link->one_ago.end == END_ACK || link->one_ago.end == END_POLL) && take_ack(router, port)) {
        restarts = true;
        link->expiries = 0;
    }
    bool expires = !restarts && router->now == link->deadline;
    if (expires)
        expire(router, port);
    uint32_t timeout = router->registers[REG_TIMEOUT];
    if (restarts || expires)
        link->deadline = router->now + (timeout > 0 ? timeout : 65536);
}
