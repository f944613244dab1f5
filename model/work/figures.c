/* The figures of docs/results.md. */
#include <math.h>
#include <sys/param.h>

#include "state.h"
#include "timing.h"

/* A network that keeps up holds no more than it is offered in this many idle crossings. */
enum { FILL_CROSSINGS = 4, CHANCE_DEVIATIONS = 3 };

/* What all hosts have offered and had delivered so far. */
struct census {
    struct offer_counts offers; /* of steady traffic */
    int64_t unsent, unreachable;
    double offered_chunks;
    int live_nodes[PARTS];
    int64_t delivered_chunks[PARTS];
    double least_delivered_chunks; /* NaN if no host has offered anything */
};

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

static void count_steady_offers(const struct workload *workload, int64_t now, struct census *census)
{
    const struct plan *plan = &workload->plan;
    for (int node = 0; node < plan->nodes; node++) {
        for (int queue = 0; queue < plan->queues; queue++)
            census->unsent +=
                count_queued(workload, node, heads_of(workload, node)[queue], now, &census->offers);
        if (plan->damage && plan->damage->group_count > 1)
            census->unreachable +=
                count_queued(workload, node, offer_first(plan, node, QUEUE_UNREACHABLE), now,
                             &(struct offer_counts){0});
    }
    const int64_t *chunks = census->offers.window_chunks;
    census->offered_chunks = (double)(chunks[FOREGROUND] + chunks[BACKGROUND]);
}

static void count_finite_offers(const struct workload *workload, int64_t now, struct census *census)
{
    int64_t packets = workload->posted.packets;
    census->offered_chunks = workload->posted.chunks;
    for (int node = 0; node < workload->plan.nodes; node++) {
        struct amount own = plan_finite_offers(&workload->plan, node, now);
        packets += own.packets;
        census->offered_chunks += own.chunks;
        census->unreachable += own.unreachable;
    }
    census->unsent = MAX(0, packets - workload->tally.injected);
    if (census->unsent == 0)
        census->offered_chunks = (double)census->offers.window_chunks[FOREGROUND];
}

static bool has_offered(const struct workload *workload, int node, int64_t now)
{
    for (int queue = 0; queue < workload->plan.queues; queue++)
        if (heads_of(workload, node)[queue].cycle < now)
            return true;
    return workload->hosts[node].has_injected;
}

static struct census take_census(const struct workload *workload, int64_t now)
{
    struct census census = {.offers = workload->tally.taken, .least_delivered_chunks = NAN};
    for (int node = 0; node < workload->plan.nodes; node++) {
        int part = heads_of(workload, node)->part;
        int64_t delivered = workload->hosts[node].window_chunks;
        census.live_nodes[part] += !damage_is_dead(workload->plan.damage, node);
        census.delivered_chunks[part] += delivered;
        if (has_offered(workload, node, now))
            census.least_delivered_chunks = fmin(census.least_delivered_chunks, (double)delivered);
    }
    if (is_steady(workload))
        count_steady_offers(workload, now, &census);
    else
        count_finite_offers(workload, now, &census);
    return census;
}

/* The backlog grew in the window, beyond a full pipeline, by more than chance explains. */
static bool falls_behind(const struct workload *workload, const struct offer_counts *offers)
{
    const struct plan *plan = &workload->plan;
    const int64_t *delivered = workload->tally.delivered_in;
    double before = (double)(offers->good_packets[WARMUP] - delivered[WARMUP]);
    double after = before + (double)(offers->good_packets[WINDOW] - delivered[WINDOW]);
    double mean_beats = plan->mean_chunks * hardware_beats(&plan->settings->hardware, 1);
    double packet_rate = plan->nodes * plan->mean_load / mean_beats;
    double fill = FILL_CROSSINGS * (double)crossing_cycles(plan->settings) * packet_rate;
    double deviation = sqrt((double)(offers->good_packets[WINDOW] + delivered[WINDOW]));
    return after > fmax(before, fill) + CHANCE_DEVIATIONS * (deviation + 1);
}

static bool is_saturated(const struct workload *workload, const struct offer_counts *offers)
{
    const struct plan *plan = &workload->plan;
    double good_load = plan->mean_load * (100 - plan->settings->malformed_share) / 100;
    /* Faults may take away the very traffic that sets the bound. */
    bool above_bound = !plan->damage && good_load > workload->peak_rate * (1 + 1e-9);
    return is_steady(workload) && (above_bound || falls_behind(workload, offers));
}

static double percent_of_peak(const struct workload *workload, const struct results *results,
                              bool done)
{
    const struct plan *plan = &workload->plan;
    /* A background goes on while its hot spot is overloaded, so the two have no common peak. */
    if (is_steady(workload) && (plan->mean_load == 0 || plan->settings->background_load > 0))
        return NAN;
    double of_peak = results->accepted / workload->peak_rate;
    if (plan->settings->traffic.pattern != PATTERN_TRACE)
        return 100 * of_peak;
    /* The bound of a whole trace says nothing about a part of it. */
    if (!done || isnan(of_peak))
        return NAN;
    return 100 * fmax(of_peak, (double)(plan->trace->last_cycle + 1) / (double)results->cycles);
}

static double mean_of(const struct histogram *latency)
{
    return latency->count > 0 ? (double)latency->sum / (double)latency->count : NAN;
}

static double percentile_of(const struct histogram *latency, int percent)
{
    return latency->count > 0 ? (double)histogram_percentile(latency, percent) : NAN;
}

static struct part_results results_of_part(const struct workload *workload,
                                           const struct census *census, enum part part,
                                           double chunk_rate)
{
    int nodes = census->live_nodes[part];
    double each = nodes > 0 ? chunk_rate / nodes : NAN;
    return (struct part_results){
        .nodes = nodes,
        .offered = (double)census->offers.window_chunks[part] * each,
        .accepted = (double)census->delivered_chunks[part] * each,
        .latency_mean = mean_of(&workload->part_latency[part]),
        .latency_p99 = percentile_of(&workload->part_latency[part], 99),
    };
}

static void set_rates(const struct workload *workload, const struct census *census,
                      struct results *results)
{
    const struct plan *plan = &workload->plan;
    int64_t window = MIN(results->cycles, plan->end) - workload->window_start;
    double chunk_beats = hardware_beats(&plan->settings->hardware, 1);
    double chunk_rate = window > 0 ? chunk_beats / (double)window : NAN;
    int64_t delivered = census->delivered_chunks[FOREGROUND] + census->delivered_chunks[BACKGROUND];
    results->offered = census->offered_chunks * chunk_rate / plan->live_nodes;
    results->accepted = (double)delivered * chunk_rate / plan->live_nodes;
    results->accepted_min = census->least_delivered_chunks * chunk_rate;
    if (workload->part_latency) {
        results->hot = results_of_part(workload, census, FOREGROUND, chunk_rate);
        results->background = results_of_part(workload, census, BACKGROUND, chunk_rate);
    }
}

static void set_latencies(const struct tally *tally, struct results *results)
{
    const struct histogram *latency = &tally->latency;
    bool any = latency->count > 0;
    results->latency_mean = mean_of(latency);
    results->latency_p50 = percentile_of(latency, 50);
    results->latency_p99 = percentile_of(latency, 99);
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
        .out_of_memory = tally->lost > 0,
        .cycles = done ? last : now,
        .packets_injected = tally->injected,
        .packets_delivered = tally->delivered,
        .packets_discarded = tally->discarded,
        .packets_unsent = census.unsent,
        .packets_deposited = tally->deposited,
        .packets_relayed = tally->relayed,
        .packets_unreachable = census.unreachable,
        .token_hops = tally->token_hops,
        .retries = tally->retries,
        .digest = tally->digest,
    };
    set_rates(workload, &census, &results);
    set_latencies(tally, &results);
    results.percent_of_peak = percent_of_peak(workload, &results, done);
    return results;
}
