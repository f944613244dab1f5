/* Counts what an engine reports. */
#include <endian.h>
#include <sys/param.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "state.h"

void workload_started(struct workload *workload, int64_t waited)
{
    workload->tally.longest_wait = MAX(workload->tally.longest_wait, waited);
}

void workload_discarded(struct workload *workload, int64_t cycle)
{
    workload->tally.discarded++;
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
    tally->held += held;
    tally->lost += !held;
    return held;
}

static void measure(struct workload *workload, const struct packet *packet, int hops, int64_t cycle)
{
    int64_t latency = cycle - packet->offered;
    histogram_add(&workload->tally.latency, latency);
    workload->tally.measured_hops += hops;
    if (workload->part_latency)
        histogram_add(&workload->part_latency[heads_of(workload, packet->source)->part], latency);
}

bool workload_delivered(struct workload *workload, const struct packet *packet, int node, int hops,
                        int64_t cycle)
{
    struct tally *tally = &workload->tally;
    add_to_digest(tally, packet, node, cycle);
    tally->token_hops += (int64_t)packet->header.chunks * hops;
    if (workload->relays && node != packet->destination)
        return hand_to_relay(workload, packet, node, hops, cycle);

    enum phase phase = phase_of(workload, cycle);
    if (packet->payload)
        mail_count_delivery(workload->mail, packet);
    tally->delivered++;
    tally->delivered_in[phase]++;
    if (packet->header.deposit && hops > 1)
        tally->copies_due += hops - 1;
    if (phase == WINDOW)
        workload->hosts[packet->source].window_chunks += packet->header.chunks;
    if (packet->measured)
        measure(workload, packet, packet->earlier_hops + hops, cycle);
    return false;
}

void workload_deposited(struct workload *workload, const struct packet *packet, int node,
                        int64_t cycle)
{
    workload->tally.deposited++;
    add_to_digest(&workload->tally, packet, node, cycle);
}

void workload_retried(struct workload *workload)
{
    workload->tally.retries++;
}

int64_t workload_in_flight(const struct workload *workload)
{
    const struct tally *tally = &workload->tally;
    return tally->injected - tally->delivered - tally->discarded - tally->held - tally->lost;
}

bool workload_done(const struct workload *workload, int64_t now)
{
    const struct tally *tally = &workload->tally;
    bool all_taken = is_steady(workload) ? now >= workload->plan.end
                                         : tally->injected == workload->finite_packets;
    return all_taken && workload_in_flight(workload) == 0 && tally->held == 0 &&
           tally->deposited >= tally->copies_due;
}

double workload_progress(const struct workload *workload, int64_t now)
{
    if (workload_done(workload, now))
        return 1;
    if (is_steady(workload))
        return (double)MIN(now, workload->plan.end - 1) / (double)workload->plan.end;
    return (double)(workload->tally.delivered + workload->tally.discarded) /
           (double)workload->finite_packets;
}
