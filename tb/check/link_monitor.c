/* Watches each link with a token count of its own: framing, hints, order and the bubble. */
#include "watch.h"

static struct link *link_of(const struct probe *probe)
{
    return &probe->checkers->nodes[probe->node].links[probe->element];
}

/* On a narrow link a refund can come before the id has passed, so the header alone is charged. */
static bool charge(const struct probe *probe)
{
    struct link *link = link_of(probe);
    struct header header = header_read(link->stream.front);
    if (link->neighbor == NO_NODE)
        return violate(probe, NULL, "a packet leaves by a port with no neighbour (SPEC L1)");
    if (!hardware_has_vc(&probe->checkers->settings->hardware, header.vc))
        return violate(probe, NULL, "a packet is on VC %d, which does not exist (SPEC P3)",
                       header.vc);
    link->tokens_before = link->tokens[header.vc];
    link->tokens[header.vc] -= !vc_is_dynamic(header.vc) ? MAX_CHUNKS : header.chunks;
    return true;
}

static bool check_route(const struct probe *probe, const struct tracked *tracked, int vc)
{
    const struct header *header = &tracked->header;
    int port = probe->element;
    if (!(header->hints >> port & 1))
        return violate(probe, tracked, "the packet has no hint for this port (SPEC R3, R4)");

    bool may_take = header->vc == PRIORITY_VC
                        ? vc == PRIORITY_VC
                        : vc == ESCAPE_VC || (header->dynamic && vc_is_dynamic(vc));
    if (!may_take)
        return violate(probe, tracked, "the packet may not use %s (SPEC R3, R4)",
                       vc_label(vc).text);

    int first = geometry_escape_port(&probe->checkers->settings->geometry, header->hints);
    if (!vc_is_dynamic(vc) && port != first)
        return violate(probe, tracked,
                       "dimension order on %s: the packet must go %s first (SPEC R4)",
                       vc_label(vc).text, port_name(first));
    return true;
}

static bool check_tokens(const struct probe *probe, const struct tracked *tracked, int vc)
{
    int tokens = link_of(probe)->tokens_before;
    bool continues = tracked->header.vc == vc && tracked->port == (probe->element ^ 1);
    if (!vc_is_dynamic(vc) && !continues && tokens < 2 * MAX_CHUNKS)
        return violate(probe, tracked,
                       "the bubble rule: entering %s needs 16 tokens, and it has %d (SPEC T2)",
                       vc_label(vc).text, tokens);
    if (tokens < MAX_CHUNKS)
        return violate(probe, tracked, "%s needs 8 tokens, and it has %d (SPEC %s)",
                       vc_label(vc).text, tokens, !vc_is_dynamic(vc) ? "T1" : "T4");
    return true;
}

static void move_across(const struct probe *probe, struct tracked *tracked, int vc)
{
    struct checkers *checkers = probe->checkers;
    const struct link *link = link_of(probe);
    int port = probe->element;
    struct place next = geometry_place(&checkers->settings->geometry, link->neighbor);
    if (next.at[port / 2] == tracked->header.destination[port / 2])
        tracked->header.hints &= (uint8_t) ~(1U << port);
    tracked->header.vc = (uint8_t)vc;
    tracked->node = link->neighbor;
    tracked->port = port ^ 1;
    tracked->hops++;
    tracked->since = link->stream.first_cycle;
    tracking_move(tracked, &checkers->nodes[link->neighbor].buffers[port ^ 1][vc]);

    struct event event = {tracked->since, tracked->packet.id, EVENT_SENT,
                          (uint8_t)port,  (uint8_t)vc,        (uint8_t)link->tokens[vc]};
    remember(checkers, probe->node, event);
    event.kind = EVENT_ARRIVED;
    event.where ^= 1;
    event.cycle += checkers->settings->link_delay - 1;
    remember(checkers, link->neighbor, event);
}

static bool follow_packet(const struct probe *probe)
{
    struct stream *stream = &link_of(probe)->stream;
    struct header seen = header_read(stream->front);
    if (!stream_identify(stream, probe) || !check_route(probe, stream->tracked, seen.vc) ||
        !check_tokens(probe, stream->tracked, seen.vc))
        return false;
    move_across(probe, stream->tracked, seen.vc);
    if (seen.hints != stream->tracked->header.hints)
        return violate(probe, stream->tracked,
                       "the packet leaves with the hints %s, which should be %s (SPEC H1, H3)",
                       hints_label(seen.hints).text,
                       hints_label(stream->tracked->header.hints).text);
    return true;
}

void watch_link(struct probe probe, int port, const struct output_pins *pins)
{
    probe.element = port;
    struct stream *stream = &link_of(&probe)->stream;
    if (!(pins->link_valid >> port & 1)) {
        probe.pin = "link_valid_o";
        if (stream->filled > 0)
            violate(&probe, stream->tracked, "the packet breaks off after %d bytes (SPEC L2)",
                    stream->filled);
        return;
    }
    probe.pin = "link_data_o";
    const uint8_t *beat = pins->link_data + port * probe.checkers->settings->hardware.link_bytes;
    stream_take(stream, &probe, beat);
    if (stream_reached(stream, &probe, HEADER_BYTES) && !charge(&probe))
        return;
    if (stream_reached(stream, &probe, PACKET_ID_END) && !follow_packet(&probe))
        return;
    if (stream->tracked && stream_check(stream, &probe, beat) && stream_is_complete(stream))
        stream->filled = 0;
}

void watch_refund(struct probe probe, int port, uint8_t refund)
{
    probe.pin = "link_refund_o";
    probe.element = port;
    const struct hardware *hardware = &probe.checkers->settings->hardware;
    int vc = pin_byte_vc(refund);
    int upstream = link_of(&probe)->neighbor;
    int *tokens = NULL;
    if (upstream != NO_NODE && hardware_has_vc(hardware, vc))
        tokens = &probe.checkers->nodes[upstream].links[port ^ 1].tokens[vc];
    int owed = tokens ? hardware->buffer_tokens - *tokens : 0;
    if (pin_byte_value(refund) > owed)
        violate(&probe, NULL, "VC %d refunds %d tokens, and owes %d (SPEC T6)", vc,
                pin_byte_value(refund), owed);
    else if (tokens)
        *tokens += pin_byte_value(refund);
}
