/* Sums up a workload's hosts, and the parts of a network. */
#include <math.h>
#include <sys/param.h>

#include "model/hosts/workload_state.h"

/* The packets in a queue exist only as the rest of its host's sequence. */
static int64_t count_queued(const struct workload *workload, int node, struct offer offer,
                            int64_t now, struct offer_counts *counts)
{
    int64_t queued = 0;
    for (; offer.cycle < now; offer_advance(&workload->plan, node, &offer)) {
        count_offer(workload, &offer, counts);
        queued++;
    }
    return queued;
}

static void count_steady_offers(const struct workload *workload, int node, int64_t now,
                                struct offered_load *offered)
{
    const struct plan *plan = &workload->plan;
    for (int queue = 0; queue < plan->queues; queue++)
        offered->unsent +=
            count_queued(workload, node, heads_of(workload, node)[queue], now, &offered->offers);
    if (plan->fault_map && plan->fault_map->component_count > 1)
        offered->unreachable +=
            count_queued(workload, node, offer_first(plan, node, QUEUE_UNREACHABLE), now,
                         &(struct offer_counts){0});
}

static void add_finite_offers(struct offered_load *offered, struct amount amount)
{
    offered->finite_packets += amount.packets;
    offered->finite_chunks += amount.chunks;
    offered->unreachable += amount.unreachable;
}

static bool has_offered(const struct workload *workload, int node, int64_t now)
{
    if (workload->outboxes && outbox_first_offer(workload->outboxes, node, ~0U, now) != NEVER)
        return true;
    for (int queue = 0; queue < workload->plan.queues; queue++)
        if (heads_of(workload, node)[queue].cycle < now)
            return true;
    return host_of(workload, node)->has_injected;
}

struct offered_load workload_sum_offers(const struct workload *workload, int64_t now)
{
    struct offered_load offered = {.offers = workload->tally.taken, .least_delivered_chunks = NAN};
    add_finite_offers(&offered, workload->posted);
    offered.delivered_chunks[FOREGROUND] = workload->tally.chunks_before_boot;
    if (workload->meter)
        load_meter_read(workload->meter, &offered.load);
    for (int node = workload->own.first; span_has(workload->own, node); node++) {
        int role = workload->role_latency ? heads_of(workload, node)->role : FOREGROUND;
        int64_t delivered = host_of(workload, node)->window_chunks;
        offered.live_nodes[role] += !fault_map_is_dead(workload->plan.fault_map, node);
        offered.delivered_chunks[role] += delivered;
        if (has_offered(workload, node, now))
            offered.least_delivered_chunks =
                fmin(offered.least_delivered_chunks, (double)delivered);
        if (is_steady(workload))
            count_steady_offers(workload, node, now, &offered);
        else
            add_finite_offers(&offered, plan_finite_offers(&workload->plan, node,
                                                           job_time(&workload->clock, now)));
    }
    for (uint32_t flow = 0; flow < workload->plan.flows.count; flow++)
        flow_tally_of(workload, flow, now, &offered.offers, &offered.unsent);
    return offered;
}

struct results workload_results(const struct workload *workload, int64_t now)
{
    struct offered_load offered = workload_sum_offers(workload, now);
    return workload_figures(workload, &offered, now);
}

/* Its histograms and its flows' tallies follow it. */
struct account {
    struct tally tally;
    struct offered_load offered;
};

void workload_write_account(const struct workload *part, int64_t now, struct bytes *account)
{
    struct account own = {part->tally, workload_sum_offers(part, now)};
    bytes_add(account, &own, sizeof own);
    histogram_write(&part->latency, account);
    for (int at = 0; part->role_latency && at < ROLES; at++)
        histogram_write(&part->role_latency[at], account);
    for (uint32_t flow = 0; flow < part->plan.flows.count; flow++) {
        struct flow_tally tally =
            flow_tally_of(part, flow, now, &(struct offer_counts){0}, &(int64_t){0});
        bytes_add(account, &tally, sizeof tally);
    }
}

static void add_each(int64_t *sums, const int64_t *more, size_t count)
{
    for (size_t at = 0; at < count; at++)
        sums[at] += more[at];
}

static void add_tally(struct tally *sum, const struct tally *more)
{
    packet_counts_add(&sum->packets, &more->packets);
    sum->relayed += more->relayed;
    sum->retries += more->retries;
    add_each(sum->delivered_in, more->delivered_in, PHASES);
    sum->token_hops += more->token_hops;
    sum->measured_hops += more->measured_hops;
    sum->longest_wait = MAX(sum->longest_wait, more->longest_wait);
    sum->quiet_from = MAX(sum->quiet_from, more->quiet_from);
    sum->digest += more->digest;
    note_latency(sum, more->slowest_latency, more->slowest_packet);
    message_tally_add(&sum->messages, &more->messages);
}

static void add_offered_load(struct offered_load *sum, const struct offered_load *more)
{
    add_each(sum->offers.good_packets, more->offers.good_packets, PHASES);
    add_each(sum->offers.window_chunks, more->offers.window_chunks, ROLES);
    sum->unsent += more->unsent;
    add_finite_offers(
        sum, (struct amount){more->finite_packets, more->finite_chunks, more->unreachable});
    for (int role = 0; role < ROLES; role++)
        sum->live_nodes[role] += more->live_nodes[role];
    add_each(sum->delivered_chunks, more->delivered_chunks, ROLES);
    sum->least_delivered_chunks = fmin(sum->least_delivered_chunks, more->least_delivered_chunks);
    load_reading_add(&sum->load, &more->load);
}

static const uint8_t *add_flow_tallies(struct workload *totals, const uint8_t *written)
{
    for (uint32_t flow = 0; flow < totals->plan.flows.count; flow++) {
        struct flow_tally *sum = &totals->flow_tallies[flow];
        struct flow_tally more;
        memcpy(&more, written, sizeof more);
        written += sizeof more;
        add_each(sum->offered, more.offered, PHASES);
        add_each(sum->delivered, more.delivered, PHASES);
        sum->offered_chunks += more.offered_chunks;
        sum->delivered_chunks += more.delivered_chunks;
        sum->measured += more.measured;
        sum->latency += more.latency;
        sum->longest_latency = MAX(sum->longest_latency, more.longest_latency);
    }
    return written;
}

struct results workload_sum_accounts(struct workload *totals, const struct bytes *accounts,
                                     int64_t now)
{
    struct offered_load offered = {.least_delivered_chunks = NAN};
    totals->tally = (struct tally){.longest_wait = -1, .slowest_latency = -1};
    histogram_clear(&totals->latency);
    for (int at = 0; totals->role_latency && at < ROLES; at++)
        histogram_clear(&totals->role_latency[at]);
    for (uint32_t flow = 0; flow < totals->plan.flows.count; flow++)
        totals->flow_tallies[flow] = (struct flow_tally){0};

    for (const uint8_t *next = accounts->data; next < accounts->data + accounts->size;) {
        struct account account;
        memcpy(&account, next, sizeof account);
        add_tally(&totals->tally, &account.tally);
        add_offered_load(&offered, &account.offered);
        next = histogram_add_written(&totals->latency, next + sizeof account);
        for (int at = 0; totals->role_latency && at < ROLES; at++)
            next = histogram_add_written(&totals->role_latency[at], next);
        next = add_flow_tallies(totals, next);
    }
    return workload_figures(totals, &offered, now);
}
