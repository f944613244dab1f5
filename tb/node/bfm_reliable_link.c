/* A neighbour on a reliable link. It corrupts its own frames, so it knows which of them the router
 * accepts, and needs no replay buffer: the next packet takes a lost one's number and tokens. */
#include <string.h>
#include <sys/param.h>

#include "model/common/crc.h"
#include "tb/node/bfm_parts.h"

enum { NUMBER_BYTE = 6, CRC8_BYTE = 7, NUMBERS = 64, FLAGS_SHIFT = 6 };

static int ack_bytes(const struct hardware *hardware)
{
    return hardware_ack_beats(hardware) * hardware->link_bytes;
}

static int trailer_bytes(const struct hardware *hardware)
{
    return hardware_trailer_beats(hardware) * hardware->link_bytes;
}

static void hear_ack(struct bfm *bfm, struct neighbor *neighbor)
{
    const struct transmission *ack = &neighbor->from_router;
    for (int vc = 0; vc < hardware_vc_numbers(&bfm->hardware); vc++) {
        neighbor->spent[vc] -= (uint8_t)(ack->bytes[1 + vc] - neighbor->counts_heard[vc]);
        neighbor->counts_heard[vc] = ack->bytes[1 + vc];
    }
    neighbor->owes_ack |= ack->kind == START_POLL;
}

static void hear_packet(struct bfm *bfm, struct neighbor *neighbor)
{
    const uint8_t *bytes = neighbor->from_router.bytes;
    neighbor->owes_ack = true;
    neighbor->heard_cycle = bfm->cycle;
    if (bytes[NUMBER_BYTE] != neighbor->expected_number || chance(bfm, bfm->phase.bit_errors))
        return;
    neighbor->expected_number = (neighbor->expected_number + header_read(bytes).chunks) % NUMBERS;
    bfm_charge(bfm, bytes, neighbor->owed);
}

static void receive(struct bfm *bfm, int port, const struct output_pins *outputs)
{
    const struct hardware *hardware = &bfm->hardware;
    struct neighbor *neighbor = &bfm->neighbors[port];
    struct transmission *frame = &neighbor->from_router;
    if (!(outputs->link_valid >> port & 1))
        return;
    if (frame->done == 0)
        frame->kind = (int)pin_pair(outputs->link_start, port);
    bfm_take_beat(bfm, port, outputs);
    bool is_packet = frame->kind == START_PACKET;
    if (frame->done <
        (is_packet ? header_read(frame->bytes).chunks * CHUNK_BYTES + trailer_bytes(hardware)
                   : ack_bytes(hardware)))
        return;
    frame->done = 0;
    (is_packet ? hear_packet : hear_ack)(bfm, neighbor);
}

static void append_crc24(struct transmission *frame)
{
    uint32_t crc = crc24(frame->bytes, (size_t)frame->length - CRC24_BYTES);
    for (int at = 1; at <= CRC24_BYTES; at++, crc >>= 8)
        frame->bytes[frame->length - at] = (uint8_t)crc;
}

/* Both CRCs catch one flipped bit. */
static void flip_a_bit(struct bfm *bfm, struct transmission *frame, int first_byte, int end_byte)
{
    int bit = 8 * first_byte + below(bfm, 8 * (end_byte - first_byte));
    frame->bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
}

static bool owes_tokens(const struct neighbor *neighbor)
{
    for (int vc = 0; vc < MAX_VCS; vc++)
        if (neighbor->owed[vc] > 0)
            return true;
    return false;
}

/* It returns any part of the tokens that are owed. A slow neighbour's are rare. */
static bool begin_ack(struct bfm *bfm, int port)
{
    struct neighbor *neighbor = &bfm->neighbors[port];
    struct transmission *ack = &bfm->to_router[port];
    int rate = bfm->phase.refunds[port];
    bool has_news = neighbor->owes_ack || owes_tokens(neighbor) || bfm->phase.flag_changes > 0;
    /* It may not end in the cycle in which the packet that it acknowledges does (SPEC K17). */
    bool is_too_soon = bfm->cycle + hardware_ack_beats(&bfm->hardware) - 1 == neighbor->heard_cycle;
    if (bfm->unwritten || is_too_soon || !chance(bfm, has_news ? (rate + 1) / 2 : rate > 0))
        return false;
    *ack = (struct transmission){.kind = chance(bfm, 10) ? START_POLL : START_ACK,
                                 .length = ack_bytes(&bfm->hardware)};
    ack->bytes[0] = (uint8_t)((unsigned)neighbor->expected_number | pin_pair(bfm->guard_flags, port)
                                                                        << FLAGS_SHIFT);
    for (int vc = 0; vc < hardware_vc_numbers(&bfm->hardware); vc++) {
        int tokens =
            chance(bfm, MAX(rate, 30)) && rate > 0 ? draw_refunded(bfm, neighbor->owed[vc]) : 0;
        neighbor->owed[vc] -= tokens;
        ack->bytes[1 + vc] = neighbor->counts_told[vc] += (uint8_t)tokens;
    }
    append_crc24(ack);
    neighbor->owes_ack = chance(bfm, bfm->phase.bit_errors);
    if (neighbor->owes_ack)
        flip_a_bit(bfm, ack, 0, ack->length);
    neighbor->is_framed = true;
    return true;
}

/* What becomes of a packet on its way (SPEC K8). */
enum fate { GOOD, POISONED, CORRUPTED, WRONG_NUMBER, WRONG_CRC8, FATES };

static bool begin_packet(struct bfm *bfm, int port)
{
    static const char *const remarks[FATES] = {"", ", poisoned", ", corrupted", ", wrong number",
                                               ", wrong CRC-8"};
    struct neighbor *neighbor = &bfm->neighbors[port];
    struct transmission *frame = &bfm->to_router[port];
    if (!bfm_begin_packet(bfm, port))
        return false;
    enum fate fate =
        chance(bfm, 2 * bfm->phase.bit_errors) ? 1 + (unsigned)below(bfm, FATES - 1) : GOOD;
    bfm_note_packet(bfm, port, remarks[fate]);
    int skipped = fate == WRONG_NUMBER ? 1 + below(bfm, NUMBERS - 1) : 0;
    frame->bytes[NUMBER_BYTE] = (uint8_t)((neighbor->next_number + skipped) % NUMBERS);
    frame->bytes[CRC8_BYTE] = crc8(frame->bytes, CRC8_BYTE);
    if (fate == GOOD || fate == POISONED) {
        neighbor->next_number = (neighbor->next_number + frame->length / CHUNK_BYTES) % NUMBERS;
        bfm_charge(bfm, frame->bytes, neighbor->spent);
    }
    memset(frame->bytes + frame->length, 0, (size_t)trailer_bytes(&bfm->hardware));
    frame->bytes[frame->length] = fate != POISONED;
    frame->length += trailer_bytes(&bfm->hardware);
    append_crc24(frame);
    if (fate == CORRUPTED)
        flip_a_bit(bfm, frame, HEADER_BYTES, frame->length);
    if (fate == WRONG_CRC8)
        flip_a_bit(bfm, frame, 0, HEADER_BYTES);
    neighbor->is_framed = fate != WRONG_CRC8;
    neighbor->gap_cycles = hardware_gap_beats(&bfm->hardware);
    return true;
}

static void send(struct bfm *bfm, int port, struct input_pins *inputs)
{
    struct neighbor *neighbor = &bfm->neighbors[port];
    struct transmission *frame = &bfm->to_router[port];
    if (!is_under_way(frame) && neighbor->gap_cycles > 0) {
        neighbor->gap_cycles--;
        return;
    }
    if (!is_under_way(frame) && !begin_ack(bfm, port) && !begin_packet(bfm, port))
        return;
    bool is_first = frame->done == 0;
    bool is_awkward = !is_first && neighbor->is_framed && bfm->phase.missing_beats > 0;
    int start = is_first ? frame->kind : is_awkward ? below(bfm, 4) : START_NONE;
    inputs->link_start |= (uint16_t)(start << 2 * port);
    if (!is_awkward || !chance(bfm, bfm->phase.missing_beats))
        inputs->link_valid |= (uint8_t)(1 << port);
    bfm_put_beat(bfm, port, inputs);
    frame->done += bfm->hardware.link_bytes;
}

void bfm_drive_reliable_link(struct bfm *bfm, int port, const struct output_pins *outputs,
                             struct input_pins *inputs)
{
    receive(bfm, port, outputs);
    send(bfm, port, inputs);
    /* These are ignored (SPEC K1). */
    inputs->link_refund[port] = (uint8_t)random_word(bfm);
    inputs->link_guard |= (uint16_t)(below(bfm, 4) << 2 * port);
}
