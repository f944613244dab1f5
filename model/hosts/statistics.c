/* Counts what an engine reports. */
#include <endian.h>
#include <sys/param.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "model/hosts/workload_state.h"
#include "model/traffic/pattern.h"

/* A remote event to a source is of this kind, or its kind is the chunks that were delivered. */
enum { RELAYED_PACKET_ARRIVED = 0 };

void workload_started(struct workload *workload, int64_t waited)
{
    workload->tally.longest_wait = MAX(workload->tally.longest_wait, waited);
}

void workload_discarded(struct workload *workload, int64_t cycle)
{
    workload->tally.packets.discarded++;
    workload->tally.quiet_from = MAX(workload->tally.quiet_from, cycle + 1);
}

static void add_to_digest(struct tally *tally, const struct packet *packet, int node, int64_t cycle)
{
    uint64_t delivery[] = {htole64(packet->id), htole64((uint64_t)node), htole64((uint64_t)cycle)};
    tally->digest += XXH3_64bits(delivery, sizeof delivery);
    tally->quiet_from = MAX(tally->quiet_from, cycle + 1);
}

static bool hand_to_relay(struct workload *workload, const struct packet *packet, int node,
                          int hops, int64_t cycle)
{
    struct tally *tally = &workload->tally;
    bool held = relays_hold(workload->relays, packet, node, hops, cycle);
    tally->relayed += packet->sender == packet->source;
    tally->packets.held += held;
    tally->packets.lost += !held;
    return held;
}

static void measure(struct workload *workload, const struct packet *packet, int hops, int64_t cycle)
{
    int64_t latency = cycle - packet->offered;
    histogram_add(&workload->latency, latency);
    note_latency(&workload->tally, latency, packet->id);
    workload->tally.measured_hops += hops;
    if (!workload->role_latency)
        return;
    bool background =
        pattern_is_background(workload->plan.network, workload->plan.traffic, packet->source);
    histogram_add(&workload->role_latency[background ? BACKGROUND : FOREGROUND], latency);
}

static void credit_source(struct workload *workload, int source, uint8_t chunks)
{
    if (!span_has(workload->own, source)) {
        boundary_send(workload->boundary, source, workload->recipient, chunks, "", 0);
        return;
    }
    host_of(workload, source)->window_chunks += chunks;
    if (workload->meter)
        load_meter_count_source(workload->meter, source, chunks);
}

static void credit_relayed(struct workload *workload, int source, int64_t cycle)
{
    if (span_has(workload->own, source))
        relays_count_arrival(workload->relays, source, cycle);
    else
        boundary_send(workload->boundary, source, workload->recipient, RELAYED_PACKET_ARRIVED,
                      &cycle, sizeof cycle);
}

void workload_take_event(struct workload *workload, const struct remote_event *remote)
{
    if (remote->kind == RELAYED_PACKET_ARRIVED)
        credit_relayed(workload, remote->node, *(const int64_t *)event_body(remote));
    else
        credit_source(workload, remote->node, remote->kind);
}

static bool tell_player(struct workload *workload, const struct packet *packet, int node,
                        int64_t cycle)
{
    if (workload->player)
        player_arrive(workload, node, packet->envelope, cycle);
    return workload->player;
}

bool workload_delivered(struct workload *workload, const struct packet *packet, int node, int hops,
                        int64_t last_beat)
{
    struct tally *tally = &workload->tally;
    int64_t cycle = last_beat + workload->plan.traffic->receive_overhead;
    add_to_digest(tally, packet, node, cycle);
    tally->token_hops += (int64_t)packet->header.chunks * hops;
    enum phase phase = phase_of(workload, cycle);
    if (phase == WINDOW && workload->meter)
        load_meter_count_arrival(workload->meter, packet, node);
    if (workload->relays && node != packet->destination)
        return hand_to_relay(workload, packet, node, hops, cycle);

    if (packet_payload(packet))
        message_queue_count_delivery(&workload->message_queue, packet);
    tally->packets.delivered++;
    tally->delivered_in[phase]++;
    if (packet->header.deposit && hops > 1)
        tally->packets.copies_due += hops - 1;
    if (phase == WINDOW)
        credit_source(workload, packet->source, packet->header.chunks);
    if (packet->sender != packet->source)
        credit_relayed(workload, packet->source, last_beat);
    if (packet->measured)
        measure(workload, packet, packet->earlier_hops + hops, cycle);
    if (workload->flow_tallies)
        flow_count_delivery(workload, packet, cycle);
    return packet->has_envelope && !workload->flow_tallies &&
           assembly_add(workload, packet, packet->earlier_hops + hops, cycle) &&
           tell_player(workload, packet, node, cycle);
}

bool workload_deposited(struct workload *workload, const struct packet *packet, int node,
                        int64_t last_beat)
{
    int64_t cycle = last_beat + workload->plan.traffic->receive_overhead;
    workload->tally.packets.deposited++;
    add_to_digest(&workload->tally, packet, node, cycle);
    return tell_player(workload, packet, node, cycle);
}

void workload_retried(struct workload *workload)
{
    workload->tally.retries++;
}

struct packet_counts *workload_counts(struct workload *workload)
{
    return &workload->tally.packets;
}

void packet_counts_add(struct packet_counts *sum, const struct packet_counts *more)
{
    sum->to_inject += more->to_inject;
    sum->injected += more->injected;
    sum->delivered += more->delivered;
    sum->discarded += more->discarded;
    sum->deposited += more->deposited;
    sum->copies_due += more->copies_due;
    sum->held += more->held;
    sum->lost += more->lost;
    sum->memory_failures += more->memory_failures;
    sum->steps += more->steps;
    sum->steps_done += more->steps_done;
    sum->steps_due += more->steps_due;
}

int64_t workload_in_flight(const struct workload *workload)
{
    const struct packet_counts *counts = &workload->tally.packets;
    return counts->injected - counts->delivered - counts->discarded - counts->held - counts->lost;
}

bool workload_done(const struct workload *workload, int64_t now)
{
    const struct packet_counts *counts = &workload->tally.packets;
    bool all_taken =
        is_steady(workload) ? now >= workload->plan.end : counts->injected == counts->to_inject;
    return all_taken && workload_is_empty(workload) && counts->steps_done == counts->steps;
}

double workload_progress(const struct workload *workload, int64_t now)
{
    const struct packet_counts *counts = &workload->tally.packets;
    if (workload_done(workload, now))
        return 1;
    if (is_steady(workload))
        return (double)MIN(now, workload->plan.end - 1) / (double)workload->plan.end;
    if (workload->player)
        return (double)counts->steps_done / (double)(counts->steps + 1);
    return (double)(counts->delivered + counts->discarded) / (double)counts->to_inject;
}
