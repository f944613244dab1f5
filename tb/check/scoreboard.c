/* Follows packets from host to host: each once, intact, at its node, in order where promised. */
#include <inttypes.h>

#include "tb/check/watch.h"
#include "util/bits.h"
#include "util/fail.h"

torus_status checkers_begin_injection(struct checkers *checkers, int fifo,
                                      const struct packet *packet, int64_t cycle)
{
    struct tracked *tracked =
        tracking_add(&checkers->tracking, (struct tracked){.packet = *packet,
                                                           .header = packet->header,
                                                           .node = packet->sender,
                                                           .port = INJECTED,
                                                           .set_out = cycle});
    if (!tracked)
        return out_of_memory();
    const struct geometry *geometry = &checkers->settings->geometry;
    if (tracked->header.hints == 0 && !packet->malformed)
        tracked->header.hints =
            (uint8_t)geometry_hints(geometry, geometry_place(geometry, packet->sender),
                                    header_place(&packet->header), HINTS_AUTO);
    if (keeps_order(tracked)) {
        struct promise promise = promise_of(packet);
        tell(checkers, geometry_node(geometry, header_place(&packet->header)), EVENT_PROMISE,
             &promise, sizeof promise);
    }
    struct node_watch *node = watch_of(checkers, packet->sender);
    tracking_move(tracked, &node->inject_fifos[fifo].queue, cycle);
    node->was_given_malformed |= packet->malformed;
    remember(checkers, packet->sender,
             (struct event){cycle, packet->id, EVENT_INJECTED, .where = (uint8_t)fifo});
    return TORUS_OK;
}

void checkers_inject_beat(struct checkers *checkers, uint64_t id, int64_t cycle)
{
    checkers->last_life = cycle;
    struct tracked *tracked = tracking_find(&checkers->tracking, id);
    if (tracked && tracked->port == INJECTED)
        tracked->since = cycle;
}

/* For a packet whose grant the trace port shows in `cycle` (SPEC X1, Q2). */
static void count_start(struct checkers *checkers, struct inject_fifo *fifo,
                        const struct tracked *tracked, int64_t cycle)
{
    const struct hardware *hardware = &checkers->settings->hardware;
    int64_t start = cycle - hardware_is_short(hardware);
    int64_t stored = checkers->settings->cuts_through
                         ? tracked->set_out + hardware_header_beats(hardware) - 1
                         : tracked->since;
    int64_t earliest =
        later(stored + hardware_present_delay(hardware) + hardware_start_delay(hardware),
              fifo->next_start);
    workload_started(checkers->workload, later(start - earliest, 0));
    fifo->next_start = start + hardware_start_spacing(hardware, tracked->header.chunks);
}

/* No other pin shows a discard, or when a packet for its own node leaves the FIFO. */
void watch_injection_grant(struct probe probe, int fifo, const struct output_pins *pins)
{
    struct checkers *checkers = probe.checkers;
    struct inject_fifo *watched = &watch_of(checkers, probe.node)->inject_fifos[fifo];
    struct tracked *tracked = TAILQ_FIRST(&watched->queue);
    probe.pin = "trace_grant_o";
    probe.element = fifo;
    if (!tracked) {
        violate(&probe, NULL, "injection FIFO %d starts a packet, and holds none (SPEC X1)", fifo);
        return;
    }
    count_start(checkers, watched, tracked, probe.cycle);
    tracking_move(tracked, NULL, probe.cycle);

    if (pin_byte_value(pins->trace_grant[PORTS + fifo]) != GRANT_DISCARD)
        return;
    if (!tracked->packet.malformed) {
        violate(&probe, tracked, "a well-formed packet is discarded (SPEC H4)");
    } else if (!pins->error) {
        violate(&probe, tracked, "a packet is discarded, and error_o is low (SPEC G3)");
    } else {
        workload_discarded(checkers->workload, probe.cycle);
        tracking_remove(&checkers->tracking, tracked);
    }
}

static bool check_fifo(const struct probe *probe, const struct tracked *tracked)
{
    int priority_fifo = probe->checkers->settings->hardware.receive_fifos;
    if ((tracked->header.vc == PRIORITY_VC) != (probe->element == priority_fifo))
        return violate(probe, tracked,
                       "FIFO %d receives the priority VC, and nothing else does (SPEC R2)",
                       priority_fifo);
    if (priority_fifo > PORTS && probe->element < priority_fifo &&
        probe->element / PORTS != tracked->header.group)
        return violate(probe, tracked, "the packet is of reception group %d (SPEC R2)",
                       tracked->header.group);
    return true;
}

static bool check_arrival(const struct probe *probe, struct stream *stream)
{
    const struct checkers *checkers = probe->checkers;
    stream->tracked =
        tracking_find_copy(&checkers->tracking, packet_read_id(stream->front), probe->node);
    if (!stream->tracked && !stream_identify(stream, probe))
        return false;
    struct tracked *tracked = stream->tracked;
    if (tracked->header.hints != 0 && !tracked->is_copy)
        return violate(probe, tracked, "the packet is received at the wrong node (SPEC R2)");
    if (!check_fifo(probe, tracked))
        return false;
    const struct promise *overtaken =
        keeps_order(tracked) ? tracking_overtaken(&checkers->tracking, &tracked->packet) : NULL;
    bool may_overtake =
        checkers->settings->hardware.vc_policy == POLICY_OODET && tracked->header.vc != PRIORITY_VC;
    if (overtaken && !may_overtake)
        return violate(probe, tracked, "the packet overtook packet %" PRIu64 " (SPEC R5)",
                       overtaken->id);
    tracking_move(tracked, NULL, probe->cycle);
    tracked->node = NO_NODE; /* from here on, any other sight of it is a copy */
    remember(probe->checkers, probe->node,
             (struct event){stream->first_cycle, tracked->packet.id, EVENT_RECEIVED,
                            .where = (uint8_t)probe->element});
    return true;
}

void watch_reception(struct probe probe, int fifo, const struct output_pins *pins)
{
    struct checkers *checkers = probe.checkers;
    struct stream *stream = reception_of(checkers, probe.node, fifo);
    const uint8_t *beat = pins->receive_data + fifo * checkers->settings->hardware.link_bytes;
    probe.pin = "receive_data_o";
    probe.element = fifo;
    stream_take(stream, &probe, beat);
    if (stream_reached(stream, &probe, PACKET_ID_END) && !check_arrival(&probe, stream))
        return;
    if (stream->tracked && !stream_check(stream, &probe, beat))
        return;

    bool complete = stream->tracked && stream_is_complete(stream);
    if (complete != (pins->receive_last >> fifo & 1)) {
        probe.pin = "receive_last_o";
        violate(&probe, stream->tracked, "it is %s after %d bytes of the packet (SPEC P1)",
                complete ? "low" : "high", stream->filled);
    } else if (complete) {
        const struct packet *packet = &stream->tracked->packet;
        if (stream->tracked->is_copy)
            workload_deposited(checkers->workload, packet, probe.node, probe.cycle);
        else
            workload_delivered(checkers->workload, packet, probe.node, stream->tracked->hops,
                               probe.cycle);
        if (keeps_order(stream->tracked))
            tracking_fulfil(&checkers->tracking, packet);
        tracking_remove(&checkers->tracking, stream->tracked);
        stream->filled = 0;
    }
}
