/* Watches each link with a token count of its own: framing, hints, order, VCs and the bubble. */
#include <string.h>

#include "model/common/policy.h"
#include "model/common/wiring.h"
#include "tb/check/watch.h"

void begin_sending(struct link *link, int64_t cycle)
{
    link->first_cycle = cycle;
    memcpy(link->tokens_before, link->tokens, sizeof link->tokens);
}

bool charge_header(const struct probe *probe, struct header header)
{
    const struct hardware *hardware = &probe->checkers->settings->hardware;
    struct link *link = link_of(probe);
    if (link->neighbor == NO_NODE)
        return violate(probe, NULL,
                       "a packet leaves by a port with no neighbour, or a dead link (SPEC L1)");
    if (!hardware_has_vc(hardware, header.vc))
        return violate(probe, NULL, "a packet is on VC %d, which does not exist (SPEC P3)",
                       header.vc);
    link->tokens[header.vc] -= hardware_charge(hardware, header.vc, header.chunks);
    return true;
}

static unsigned allowed_vcs(const struct probe *probe, const struct header *header)
{
    const struct network_settings *settings = probe->checkers->settings;
    if (header->vc == PRIORITY_VC)
        return 1U << PRIORITY_VC;
    unsigned shared_out =
        policy_vcs(settings, geometry_place(&settings->geometry, probe->node), header);
    if (hardware_routes_in_order(&settings->hardware))
        return shared_out;
    return 1U << ESCAPE_VC | (header->dynamic ? shared_out : 0);
}

static bool check_route(const struct probe *probe, const struct tracked *tracked, int vc)
{
    const struct network_settings *settings = probe->checkers->settings;
    const struct header *header = &tracked->header;
    int port = probe->element;
    if (!(header->hints >> port & 1))
        return violate(probe, tracked, "the packet has no hint for this port (SPEC R3, R4)");
    if (!(allowed_vcs(probe, header) >> vc & 1))
        return violate(probe, tracked, "the packet may not use %s (SPEC %s)", vc_label(vc).text,
                       settings->hardware.vc_policy == POLICY_ANY ? "R3, R4" : "V1 to V3");

    int first = geometry_escape_port(&settings->geometry, header->hints);
    if (hardware_vc_is_bubble(&settings->hardware, vc) && port != first)
        return violate(probe, tracked,
                       "dimension order on %s: the packet must go %s first (SPEC R4)",
                       vc_label(vc).text, port_name(first));
    return true;
}

static bool is_deferred(const struct network_settings *settings, unsigned hints, int port)
{
    unsigned longer = geometry_longer_dimensions(&settings->geometry, port / 2);
    for (int other = 0; other < PORTS; other++)
        if (hints >> other & longer >> other / 2 & 1)
            return settings->hardware.zones;
    return false;
}

static bool merges(const struct network_settings *settings, int input, int port)
{
    return input != INJECTED && settings->hardware.zones &&
           geometry_longer_dimensions(&settings->geometry, input / 2) >> port / 2 & 1;
}

static bool check_tokens(const struct probe *probe, const struct tracked *tracked, int vc)
{
    const struct network_settings *settings = probe->checkers->settings;
    int tokens = link_of(probe)->tokens_before[vc];
    int slot = settings->hardware.max_chunks;
    bool bubble = hardware_vc_is_bubble(&settings->hardware, vc);
    bool continues = tracked->header.vc == vc && tracked->port == (probe->element ^ 1);
    if (bubble && !continues && tokens < 2 * slot)
        return violate(probe, tracked,
                       "the bubble rule: entering %s needs %d tokens, and it has %d (SPEC T2)",
                       vc_label(vc).text, 2 * slot, tokens);
    if (tokens < slot)
        return violate(probe, tracked, "%s needs %d tokens, and it has %d (SPEC %s)",
                       vc_label(vc).text, slot, tokens, bubble ? "T1" : "T4");
    if (!bubble && tokens < settings->hardware.buffer_tokens &&
        is_deferred(settings, tracked->header.hints, probe->element))
        return violate(probe, tracked,
                       "the packet has yet to go along a longer dimension, and %s is not empty "
                       "(SPEC O1)",
                       vc_label(vc).text);
    if (!bubble && tokens < 2 * slot && merges(settings, tracked->port, probe->element))
        return violate(probe, tracked,
                       "a turn into a longer dimension needs %d tokens, and %s has %d (SPEC O2)",
                       2 * slot, vc_label(vc).text, tokens);
    return true;
}

/* SPEC E2. The pins do not show every cycle that counts, such as those before a retransmission, so
 * this checks only that the age neither falls nor outruns the clock. */
static bool follow_age(const struct probe *probe, struct tracked *tracked, int age)
{
    const struct hardware *hardware = &probe->checkers->settings->hardware;
    if (!hardware_has_ages(hardware))
        return true;
    int64_t steps = (link_of(probe)->first_cycle - tracked->set_out) / hardware_age_step(hardware);
    int64_t most = tracked->header.age + steps + 1;
    if (age > most || (age < tracked->header.age && most < AGE_CLOCK_STEPS))
        return violate(probe, tracked,
                       "the packet came with the age %d, and leaves with %d (SPEC E2)",
                       tracked->header.age, age);
    tracked->header.has_age = true;
    tracked->header.age = (uint8_t)age;
    return true;
}

static void join_buffer(struct checkers *checkers, struct tracked *tracked, struct event sent,
                        int64_t cycle)
{
    tracking_move(tracked, &watch_of(checkers, tracked->node)->buffers[tracked->port][sent.vc],
                  cycle);
    if (checkers->settings->hardware.deposit && tracked->header.deposit && tracked->header.hints) {
        struct tracked copy = *tracked;
        copy.is_copy = true;
        checkers->out_of_memory |= !tracking_add(&checkers->tracking, copy);
    }
    sent.kind = EVENT_ARRIVED;
    sent.where ^= 1;
    sent.cycle += wiring_delay(checkers->settings, tracked->node, tracked->port) - 1;
    remember(checkers, tracked->node, sent);
}

void take_arrival(struct checkers *checkers, const struct arrival *arrival)
{
    struct tracked *tracked = tracking_add(&checkers->tracking, arrival->tracked);
    if (tracked)
        join_buffer(checkers, tracked, arrival->event, arrival->cycle);
    else
        checkers->out_of_memory = true;
}

static void move_across(const struct probe *probe, struct tracked *tracked, int vc)
{
    struct checkers *checkers = probe->checkers;
    struct link *link = link_of(probe);
    int port = probe->element;
    struct place next = geometry_place(&checkers->settings->geometry, link->neighbor);
    if (next.at[port / 2] == tracked->header.destination[port / 2])
        tracked->header.hints &= (uint8_t) ~(1U << port);
    tracked->header.vc = (uint8_t)vc;
    tracked->node = link->neighbor;
    tracked->port = port ^ 1;
    tracked->hops++;
    tracked->since = tracked->set_out = link->first_cycle;
    struct event event = {tracked->since, tracked->packet.id, EVENT_SENT,
                          (uint8_t)port,  (uint8_t)vc,        (uint8_t)link->tokens[vc]};
    remember(checkers, probe->node, event);
    link->departed = *tracked;
    link->stream.tracked = &link->departed;
    if (span_has(checkers->boundary->own, link->neighbor)) {
        join_buffer(checkers, tracked, event, probe->cycle);
        return;
    }
    tracking_move(tracked, NULL, probe->cycle);
    struct arrival arrival = {*tracked, event, probe->cycle};
    tell(checkers, link->neighbor, EVENT_ARRIVAL, &arrival, sizeof arrival);
    tracking_remove(&checkers->tracking, tracked);
}

static bool follow_packet(const struct probe *probe)
{
    struct stream *stream = &link_of(probe)->stream;
    struct header seen = header_read(stream->front);
    if (!stream_identify(stream, probe) || !check_route(probe, stream->tracked, seen.vc) ||
        !check_tokens(probe, stream->tracked, seen.vc) ||
        !follow_age(probe, stream->tracked, seen.age))
        return false;
    move_across(probe, stream->tracked, seen.vc);
    if (seen.hints != stream->tracked->header.hints)
        return violate(probe, stream->tracked,
                       "the packet leaves with the hints %s, which should be %s (SPEC H1, H3)",
                       hints_label(seen.hints).text,
                       hints_label(stream->tracked->header.hints).text);
    return true;
}

/* On a narrow link a refund can come before the id has passed, so the header alone is charged. */
void watch_packet_beat(const struct probe *probe, const uint8_t *beat)
{
    struct stream *stream = &link_of(probe)->stream;
    if (probe->checkers->violated)
        return;
    stream_take(stream, probe, beat);
    if (stream_reached(stream, probe, HEADER_BYTES) &&
        !charge_header(probe, header_read(stream->front)))
        return;
    if (stream_reached(stream, probe, PACKET_ID_END) && !follow_packet(probe))
        return;
    if (stream->tracked && stream_check(stream, probe, beat) && stream_is_complete(stream))
        stream->filled = 0;
}

void watch_link(struct probe probe, int port, const struct output_pins *pins)
{
    probe.element = port;
    struct link *link = link_of(&probe);
    if (!(pins->link_valid >> port & 1)) {
        probe.pin = "link_valid_o";
        if (link->stream.filled > 0)
            violate(&probe, link->stream.tracked, "the packet breaks off after %d bytes (SPEC L2)",
                    link->stream.filled);
        return;
    }
    probe.pin = "link_data_o";
    probe.checkers->last_life = probe.cycle;
    if (link->stream.filled == 0)
        begin_sending(link, probe.cycle);
    watch_packet_beat(&probe,
                      pins->link_data + port * probe.checkers->settings->hardware.link_bytes);
}

void return_tokens(const struct probe *probe, int upstream, int vc, int count)
{
    const struct hardware *hardware = &probe->checkers->settings->hardware;
    int *tokens = NULL;
    if (upstream != NO_NODE && hardware_has_vc(hardware, vc))
        tokens = &watch_of(probe->checkers, upstream)->links[probe->element ^ 1].tokens[vc];
    int owed = tokens ? hardware->buffer_tokens - *tokens : 0;
    if (count > owed)
        violate(probe, NULL, "VC %d refunds %d tokens, and owes %d (SPEC T6)", vc, count, owed);
    else if (tokens)
        *tokens += count;
}

void take_refund(struct checkers *checkers, int upstream, const struct reply *reply)
{
    struct probe probe = {checkers, reply->node, reply->cycle, "link_refund_o", reply->port};
    return_tokens(&probe, upstream, pin_byte_vc(reply->bytes[0]), pin_byte_value(reply->bytes[0]));
}

void watch_refund(struct probe probe, int port, uint8_t refund)
{
    int upstream = watch_of(probe.checkers, probe.node)->links[port].neighbor;
    struct reply reply = {probe.cycle, probe.node, port, {refund}};
    if (upstream == NO_NODE)
        take_refund(probe.checkers, upstream, &reply);
    else
        tell(probe.checkers, upstream, EVENT_REFUND, &reply, sizeof reply);
}
