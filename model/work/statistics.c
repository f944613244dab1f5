/* The figures of docs/results.md. */
#include <endian.h>
#include <math.h>
#include <sys/param.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "state.h"
#include "timing.h"

/* A network that keeps up holds no more than it is offered in this many idle crossings. */
enum { FILL_CROSSINGS = 4, CHANCE_DEVIATIONS = 3 };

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

bool workload_delivered(struct workload *workload, const struct packet *packet, int node, int hops,
                        int64_t cycle)
{
    struct tally *tally = &workload->tally;
    enum phase phase = phase_of(workload, cycle);
    tally->delivered++;
    tally->delivered_in[phase]++;
    tally->token_hops += (int64_t)packet->header.chunks * hops;
    if (phase == WINDOW)
        workload->hosts[packet->source].window_chunks += packet->header.chunks;
    if (packet->measured) {
        histogram_add(&tally->latency, cycle - packet->offered);
        tally->measured_hops += hops;
    }
    add_to_digest(tally, packet, node, cycle);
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
    return workload->tally.injected - workload->tally.delivered - workload->tally.discarded;
}

static bool is_steady(const struct workload *workload)
{
    return settings_are_steady(workload->plan.settings);
}

bool workload_done(const struct workload *workload, int64_t now)
{
    bool all_taken = is_steady(workload) ? now >= workload->plan.end
                                         : workload->tally.injected == workload->finite_packets;
    return all_taken && workload_in_flight(workload) == 0;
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

/* What all hosts have offered and had delivered so far. */
struct census {
    struct offer_counts offers; /* of steady traffic */
    int64_t unsent;
    double offered_chunks;
    int64_t delivered_chunks;
    double least_delivered_chunks; /* NaN if no host has offered anything */
};

/* The packets still in a host's queues exist only as the rest of its sequence. */
static int64_t count_queued(const struct workload *workload, int node, int64_t now,
                            struct offer_counts *counts)
{
    int64_t queued = 0;
    for (int queue = 0; queue < QUEUES; queue++) {
        struct offer offer = workload->hosts[node].head[queue];
        for (; offer.cycle < now; offer_advance(&workload->plan, node, &offer)) {
            count_offer(workload, &offer, counts);
            queued++;
        }
    }
    return queued;
}

static struct census take_census(const struct workload *workload, int64_t now)
{
    const struct plan *plan = &workload->plan;
    struct census census = {.offers = workload->tally.taken, .least_delivered_chunks = NAN};
    struct amount finite = {0};
    for (int node = 0; node < plan->nodes; node++) {
        const struct host *host = &workload->hosts[node];
        census.delivered_chunks += host->window_chunks;
        if (host->has_injected || MIN(host->head[ORDINARY].cycle, host->head[PRIORITY].cycle) < now)
            census.least_delivered_chunks =
                fmin(census.least_delivered_chunks, (double)host->window_chunks);
        if (is_steady(workload)) {
            census.unsent += count_queued(workload, node, now, &census.offers);
        } else {
            struct amount own = plan_finite_offers(plan, node, now);
            finite.packets += own.packets;
            finite.chunks += own.chunks;
        }
    }
    if (!is_steady(workload))
        census.unsent = MAX(0, finite.packets - workload->tally.injected);
    bool counted = is_steady(workload) || census.unsent == 0;
    census.offered_chunks = counted ? (double)census.offers.chunks[WINDOW] : finite.chunks;
    return census;
}

/* The backlog grew in the window, beyond a full pipeline, by more than chance explains. */
static bool falls_behind(const struct workload *workload, const struct offer_counts *offers)
{
    const struct plan *plan = &workload->plan;
    const int64_t *delivered = workload->tally.delivered_in;
    double before = (double)(offers->good_packets[WARMUP] - delivered[WARMUP]);
    double after = before + (double)(offers->good_packets[WINDOW] - delivered[WINDOW]);
    double fill =
        FILL_CROSSINGS * (double)crossing_cycles(plan->settings) * plan->nodes / plan->mean_gap;
    double deviation = sqrt((double)(offers->good_packets[WINDOW] + delivered[WINDOW]));
    return after > fmax(before, fill) + CHANCE_DEVIATIONS * (deviation + 1);
}

static bool is_saturated(const struct workload *workload, const struct offer_counts *offers)
{
    const struct settings *settings = workload->plan.settings;
    double good_load = settings->load * (100 - settings->malformed_share) / 100;
    bool above_bound = good_load > workload->peak_rate * (1 + 1e-9);
    return is_steady(workload) && (above_bound || falls_behind(workload, offers));
}

static double percent_of_peak(const struct workload *workload, const struct results *results,
                              bool done)
{
    const struct plan *plan = &workload->plan;
    double of_peak = results->accepted / workload->peak_rate;
    if (plan->settings->traffic.pattern != PATTERN_TRACE)
        return 100 * of_peak;
    /* The bound of a whole trace says nothing about a part of it. */
    if (!done)
        return NAN;
    return 100 * fmax(of_peak, (double)(plan->trace->last_cycle + 1) / (double)results->cycles);
}

static void set_rates(const struct workload *workload, const struct census *census,
                      struct results *results)
{
    const struct plan *plan = &workload->plan;
    int64_t window = MIN(results->cycles, plan->end) - workload->window_start;
    double chunk_beats = hardware_beats(&plan->settings->hardware, 1);
    double chunk_rate = window > 0 ? chunk_beats / (double)window : NAN;
    results->offered = census->offered_chunks * chunk_rate / plan->nodes;
    results->accepted = (double)census->delivered_chunks * chunk_rate / plan->nodes;
    results->accepted_min = census->least_delivered_chunks * chunk_rate;
}

static void set_latencies(const struct tally *tally, struct results *results)
{
    const struct histogram *latency = &tally->latency;
    bool any = latency->count > 0;
    results->latency_mean = any ? (double)latency->sum / (double)latency->count : NAN;
    results->latency_p50 = any ? (double)histogram_percentile(latency, 50) : NAN;
    results->latency_p99 = any ? (double)histogram_percentile(latency, 99) : NAN;
    results->latency_max = any ? (double)latency->largest : NAN;
    results->hops_mean = any ? (double)tally->measured_hops / (double)latency->count : NAN;
    results->inject_wait_max = tally->longest_wait >= 0 ? (double)tally->longest_wait : NAN;
}

struct results workload_results(const struct workload *workload, int64_t now)
{
    const struct tally *tally = &workload->tally;
    struct census census = take_census(workload, now);
    bool done = workload_done(workload, now);
    int64_t last = MAX(tally->quiet_from, is_steady(workload) ? workload->plan.end : 0);
    struct results results = {
        .saturated = is_saturated(workload, &census.offers),
        .cycles = done ? last : now,
        .packets_injected = tally->injected,
        .packets_delivered = tally->delivered,
        .packets_discarded = tally->discarded,
        .packets_unsent = census.unsent,
        .token_hops = tally->token_hops,
        .digest = tally->digest,
    };
    set_rates(workload, &census, &results);
    set_latencies(tally, &results);
    results.percent_of_peak = percent_of_peak(workload, &results, done);
    if (is_steady(workload) && workload->plan.settings->load == 0)
        results.percent_of_peak = NAN;
    return results;
}
