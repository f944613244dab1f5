/* Reads packets off a link or a reception port, and checks every byte. */
#include <inttypes.h>
#include <string.h>

#include "tb/check/watch.h"

static int beat_bytes(const struct probe *probe)
{
    return probe->checkers->settings->hardware.link_bytes;
}

void stream_take(struct stream *stream, const struct probe *probe, const uint8_t *beat)
{
    if (stream->filled == 0) {
        stream->first_cycle = probe->cycle;
        stream->tracked = NULL;
    }
    if (stream->filled < PACKET_ID_END)
        memcpy(stream->front + stream->filled, beat, (size_t)beat_bytes(probe));
    stream->filled += beat_bytes(probe);
}

bool stream_reached(const struct stream *stream, const struct probe *probe, int bytes)
{
    return stream->filled >= bytes && stream->filled - beat_bytes(probe) < bytes;
}

bool stream_identify(struct stream *stream, const struct probe *probe)
{
    uint64_t id = packet_read_id(stream->front);
    struct tracked *tracked = tracking_find(&probe->checkers->tracking, id);
    if (!tracked)
        return violate(probe, NULL,
                       "a packet has the id %" PRIu64 ", which is not in flight: it is a copy, "
                       "or its bytes 8 to 15 are corrupted (SPEC P4)",
                       id);
    if (tracked->node == NO_NODE)
        return violate(probe, tracked, "a copy of a packet that is being received (SPEC P4)");
    if (tracked->node != probe->node)
        return violate(probe, tracked, "a copy of a packet that is at %s (SPEC P4)",
                       node_label(&probe->checkers->settings->geometry, tracked->node).text);
    if (tracked->packet.malformed)
        return violate(probe, tracked, "a malformed packet was not discarded (SPEC H5)");
    stream->tracked = tracked;
    return true;
}

bool stream_check(struct stream *stream, const struct probe *probe, const uint8_t *beat)
{
    int from = stream->filled - beat_bytes(probe);
    if (stream_reached(stream, probe, PACKET_ID_END)) {
        stream->expected = packet_contents(&stream->tracked->packet, stream->tracked->header);
        stream->expected.was_framed =
            probe->checkers->settings->hardware.reliable && stream->tracked->hops > 0;
        beat = stream->front;
        from = 0;
    }
    uint8_t expected[MAX_LINK_BYTES];
    packet_write_beats(&stream->expected, (size_t)from, (size_t)(stream->filled - from), expected);
    if (memcmp(beat, expected, (size_t)(stream->filled - from)) == 0)
        return true;
    int at = 0;
    while (beat[at] == expected[at])
        at++;
    return violate(probe, stream->tracked,
                   "byte %d of the packet is 0x%02x and should be 0x%02x (SPEC P4)", from + at,
                   beat[at], expected[at]);
}

bool stream_is_complete(const struct stream *stream)
{
    return stream->filled == stream->expected.header.chunks * CHUNK_BYTES;
}
