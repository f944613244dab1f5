#include "model/router/framer.h"

#include "model/common/crc.h"

static struct planned_frame *frame_in(struct framer *framer, int64_t cycle)
{
    return &framer->plan[cycle % FRAMER_SLOTS];
}

static size_t read_packet(const struct framer *framer, unsigned number, uint8_t *bytes)
{
    size_t chunks = framer->packets[number % REPLAY_TOKENS].header.chunks;
    for (size_t chunk = 0; chunk < chunks; chunk++)
        memcpy(bytes + chunk * CHUNK_BYTES, framer->chunks[(number + chunk) % REPLAY_TOKENS],
               CHUNK_BYTES);
    return chunks * CHUNK_BYTES;
}

/* SPEC K2. These two give the frame's length, and leave its CRC-24 open. */
static size_t write_packet(const struct framer *framer, const struct hardware *hardware,
                           unsigned number, uint8_t *bytes)
{
    size_t length = read_packet(framer, number, bytes);
    size_t trailer = (size_t)hardware_trailer_beats(hardware) * (size_t)hardware->link_bytes;
    memset(bytes + length, 0, trailer);
    bytes[length] = !framer->poisoned[number % REPLAY_TOKENS];
    return length + trailer;
}

/* SPEC K3 */
static size_t write_ack(const struct ack *ack, const struct hardware *hardware, uint8_t *bytes)
{
    size_t length = (size_t)hardware_ack_beats(hardware) * (size_t)hardware->link_bytes;
    memset(bytes, 0, length);
    bytes[0] = (uint8_t)(ack->flags << ACK_FLAGS_SHIFT | ack->number);
    memcpy(bytes + 1, ack->counts, (size_t)hardware_vc_numbers(hardware));
    return length;
}

unsigned framer_begin(struct framer *framer, const struct hardware *hardware, int64_t cycle,
                      struct stream *stream)
{
    struct planned_frame *frame = frame_in(framer, cycle);
    unsigned start = frame->start;
    if (start == START_NONE)
        return start;
    frame->start = START_NONE;
    if (start == START_PACKET) {
        stream->packet = framer->packets[frame->number % REPLAY_TOKENS];
        stream->length = (uint16_t)write_packet(framer, hardware, frame->number, framer->sending);
    } else {
        stream->length = (uint16_t)write_ack(&frame->ack, hardware, framer->sending);
    }
    end_with_crc24(framer->sending, stream->length);
    stream->shown = 0;
    return start;
}

unsigned framer_follow_claims(struct framer *framers, const struct network *network, uint32_t node,
                              unsigned port, int64_t cycle)
{
    struct framer *framer = &framers[(size_t)node * PORTS + port];
    const struct link *link = &network->links.ends[(size_t)node * PORTS + port];
    struct planned_frame *claimed = frame_in(framer, cycle + LINK_CLAIM_DELAY + FRAME_DELAY);
    if (link->acknowledger.claimed == cycle) {
        const struct ack *ack = &link->acknowledger.latest;
        *claimed = (struct planned_frame){.start = ack->poll ? START_POLL : START_ACK, .ack = *ack};
    } else if (link->sender.start == cycle + LINK_CLAIM_DELAY) {
        *claimed = (struct planned_frame){.start = START_PACKET, .number = link->sender.starting};
    }
    unsigned starting = frame_in(framer, cycle + FRAME_DELAY)->start;
    if (starting == START_NONE)
        return 0;
    return starting == START_PACKET ? REG_RETRIES : REG_ACKS;
}

void framer_add_packet(struct framer *framers, const struct network *network,
                       const struct request *request, int64_t cycle)
{
    size_t end = (size_t)request->node * PORTS + request->pick.target;
    struct framer *framer = &framers[end];
    struct packet_contents packet = pool_contents(&network->pool, request->packet);
    uint8_t number = number_after(network->links.ends[end].sender.next,
                                  SEQUENCE_NUMBERS - (unsigned)packet.header.chunks);
    bool poisoned = network->pool.cargo[request->packet].kind != PACKET_REAL;
    uint8_t bytes[MAX_PACKET_BYTES];
    pool_write_bytes(&network->pool, request->packet, bytes);
    bytes[SEQUENCE_BYTE] = number;
    bytes[HEADER_CRC_BYTE] = crc8(bytes, HEADER_CRC_BYTE);

    for (size_t chunk = 0; chunk < packet.header.chunks; chunk++)
        memcpy(framer->chunks[(number + chunk) % REPLAY_TOKENS], bytes + chunk * CHUNK_BYTES,
               CHUNK_BYTES);
    framer->packets[number % REPLAY_TOKENS] = packet;
    framer->poisoned[number % REPLAY_TOKENS] = poisoned;
    *frame_in(framer, cycle + FRAME_DELAY) =
        (struct planned_frame){.start = START_PACKET, .number = number};
}
