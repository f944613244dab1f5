/* Watches each reliable link's frames as they leave: CRCs, numbers, retransmissions and
 * acknowledgements.
 *
 * Only a packet's trailer tells whether it is poisoned, so a frame is judged at its end. The first
 * sending of a sound packet then goes through the checks of a direct link. */
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "model/common/crc.h"
#include "tb/check/watch.h"

static int numbers_between(int from, int to)
{
    return (to - from + SEQUENCE_NUMBERS) % SEQUENCE_NUMBERS;
}

static bool check_padding(const struct probe *probe, const struct frames *frames, int from)
{
    for (int at = from; at < frames->filled - CRC24_BYTES; at++)
        if (frames->bytes[at] != 0)
            return violate(probe, NULL, "byte %d of the frame is not zero (SPEC K4)", at);
    return true;
}

void take_acknowledgement(struct checkers *checkers, int upstream, const struct reply *reply)
{
    struct probe probe = {checkers, reply->node, reply->cycle, "link_data_o", reply->port};
    struct frames *theirs = watch_of(checkers, upstream)->links[reply->port ^ 1].frames;
    int number = reply->bytes[0] % SEQUENCE_NUMBERS;
    if (numbers_between(theirs->oldest, number) > numbers_between(theirs->oldest, theirs->next)) {
        violate(&probe, NULL, "number %d is acknowledged, and only %d to %d are out (SPEC K3)",
                number, theirs->oldest, theirs->next);
        return;
    }
    theirs->oldest = number;
    for (int vc = 0; vc < hardware_vc_numbers(&checkers->settings->hardware); vc++) {
        int tokens = (uint8_t)(reply->bytes[1 + vc] - theirs->counts[vc]);
        theirs->counts[vc] = reply->bytes[1 + vc];
        return_tokens(&probe, upstream, vc, tokens);
    }
}

static void watch_acknowledgement(const struct probe *probe, const struct frames *frames)
{
    int vcs = hardware_vc_numbers(&probe->checkers->settings->hardware);
    int upstream = link_of(probe)->neighbor;
    if (!check_padding(probe, frames, 1 + vcs) || upstream == NO_NODE)
        return;
    struct reply reply = {.cycle = probe->cycle, .node = probe->node, .port = probe->element};
    memcpy(reply.bytes, frames->bytes, sizeof reply.bytes);
    tell(probe->checkers, upstream, EVENT_ACKNOWLEDGEMENT, &reply, sizeof reply);
}

static void take_retransmission(const struct probe *probe, const struct frames *frames, int number)
{
    if (numbers_between(number, frames->next) > REPLAY_TOKENS)
        violate(probe, NULL, "a packet has the number %d, and the next is %d (SPEC K2)", number,
                frames->next);
    else if (frames->hashes[number] != XXH3_64bits(frames->bytes, (size_t)frames->filled))
        violate(probe, NULL,
                "the retransmission of number %d differs from the first sending (SPEC K13)",
                number);
    else
        workload_retried(probe->checkers->workload);
}

static void take_new_packet(const struct probe *probe, struct frames *frames, int chunks)
{
    const struct network_settings *settings = probe->checkers->settings;
    int length = chunks * CHUNK_BYTES;
    if (numbers_between(frames->oldest, frames->next) >
        REPLAY_TOKENS - settings->hardware.max_chunks) {
        violate(probe, NULL, "a packet is sent with no room in the replay buffer (SPEC K7)");
        return;
    }
    frames->hashes[frames->next] = XXH3_64bits(frames->bytes, (size_t)frames->filled);
    frames->next = (frames->next + chunks) % SEQUENCE_NUMBERS;
    frames->bytes[SEQUENCE_BYTE] = frames->bytes[HEADER_CRC_BYTE] = 0;
    if (frames->bytes[length] == 1) {
        for (int at = 0; at < length; at += settings->hardware.link_bytes)
            watch_packet_beat(probe, frames->bytes + at);
    } else if (frames->bytes[length] != 0 || settings->bit_error_rate <= 0) {
        violate(probe, NULL, "a packet's valid byte is %d, where 1 is due (SPEC K2)",
                frames->bytes[length]);
    } else {
        charge_header(probe, header_read(frames->bytes));
    }
}

static void take_packet(const struct probe *probe, struct frames *frames)
{
    int chunks = header_read(frames->bytes).chunks;
    int number = frames->bytes[SEQUENCE_BYTE];
    if (crc8(frames->bytes, HEADER_BYTES) != 0 || number >= SEQUENCE_NUMBERS)
        violate(probe, NULL, "a header's number or CRC-8 is wrong (SPEC K2)");
    else if (!check_padding(probe, frames, chunks * CHUNK_BYTES + 1))
        return;
    else if (number == frames->next)
        take_new_packet(probe, frames, chunks);
    else
        take_retransmission(probe, frames, number);
}

static bool check_framing(struct probe probe, const struct frames *frames, bool valid,
                          unsigned start)
{
    probe.pin = "link_valid_o";
    if (frames->filled > 0 && !valid)
        return violate(&probe, NULL, "the frame breaks off after %d bytes (SPEC K1)",
                       frames->filled);
    if (valid && probe.cycle < frames->gap_end)
        return violate(&probe, NULL, "a frame follows a packet with no gap (SPEC K5)");
    probe.pin = "link_start_o";
    if ((start != START_NONE) != (valid && frames->filled == 0))
        return violate(&probe, NULL, "it must mark a frame's first beat, and no other (SPEC K1)");
    return true;
}

void watch_frames(struct probe probe, int port, const struct output_pins *pins)
{
    const struct hardware *hardware = &probe.checkers->settings->hardware;
    probe.element = port;
    probe.pin = "link_data_o";
    struct link *link = link_of(&probe);
    struct frames *frames = link->frames;
    bool valid = pins->link_valid >> port & 1;
    if (!check_framing(probe, frames, valid, pin_pair(pins->link_start, port)) || !valid)
        return;
    if (frames->filled == 0) {
        frames->kind = pin_pair(pins->link_start, port);
        begin_sending(link, probe.cycle);
    }
    if (frames->kind == START_PACKET)
        probe.checkers->last_life = probe.cycle;
    memcpy(frames->bytes + frames->filled, pins->link_data + port * hardware->link_bytes,
           (size_t)hardware->link_bytes);
    frames->filled += hardware->link_bytes;
    int beats = frame_beats(hardware, frames->kind, header_read(frames->bytes).chunks);
    if (frames->filled < beats * hardware->link_bytes)
        return;

    if (crc24(frames->bytes, (size_t)frames->filled) != 0) {
        violate(&probe, NULL, "a frame's CRC-24 is wrong as it leaves (SPEC K4)");
    } else if (frames->kind == START_PACKET) {
        take_packet(&probe, frames);
        frames->gap_end = probe.cycle + 1 + hardware_gap_beats(hardware);
    } else {
        watch_acknowledgement(&probe, frames);
    }
    frames->filled = 0;
}
