/* The figures of docs/results.md. */
#include <math.h>
#include <sys/param.h>

#include "state.h"
#include "timing.h"

/* A network that keeps up holds no more than it is offered in this many idle crossings. */
enum { FILL_CROSSINGS = 4, CHANCE_DEVIATIONS = 3 };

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
    double dispersion =
        fmax(plan->bursts[FOREGROUND].dispersion, plan->bursts[BACKGROUND].dispersion);
    double deviation =
        sqrt(dispersion * (double)(offers->good_packets[WINDOW] + delivered[WINDOW]));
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

/* A background goes on while its hot spot is overloaded, so the two have no common peak. */
static double bound_of(const struct workload *workload)
{
    return workload->plan.settings->background_load > 0 ? NAN : workload->peak_rate;
}

static double percent_of_peak(const struct workload *workload, const struct results *results,
                              bool done)
{
    const struct plan *plan = &workload->plan;
    if (is_steady(workload) && plan->mean_load == 0)
        return NAN;
    double of_peak = results->accepted / results->bound;
    if (plan->settings->traffic.pattern != PATTERN_TRACE && !plan->schedule)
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

static struct role_results results_of_role(const struct workload *workload,
                                           const struct census *census, enum role role,
                                           double chunk_rate)
{
    int nodes = census->live_nodes[role];
    double each = nodes > 0 ? chunk_rate / nodes : NAN;
    return (struct role_results){
        .nodes = nodes,
        .offered = (double)census->offers.window_chunks[role] * each,
        .accepted = (double)census->delivered_chunks[role] * each,
        .latency_mean = mean_of(&workload->role_latency[role]),
        .latency_p99 = percentile_of(&workload->role_latency[role], 99),
    };
}

static double offered_chunks(const struct workload *workload, const struct census *census,
                             const struct results *results)
{
    const int64_t *chunks = census->offers.window_chunks;
    bool is_counted = is_steady(workload) || results->packets_unsent == 0;
    return is_counted ? (double)(chunks[FOREGROUND] + chunks[BACKGROUND]) : census->finite_chunks;
}

static void set_rates(const struct workload *workload, const struct census *census,
                      struct results *results)
{
    const struct plan *plan = &workload->plan;
    int64_t window = MIN(results->cycles, plan->end) - workload->window_start;
    double chunk_beats = hardware_beats(&plan->settings->hardware, 1);
    double chunk_rate = window > 0 ? chunk_beats / (double)window : NAN;
    int64_t delivered = census->delivered_chunks[FOREGROUND] + census->delivered_chunks[BACKGROUND];
    results->offered = offered_chunks(workload, census, results) * chunk_rate / plan->live_nodes;
    results->accepted = (double)delivered * chunk_rate / plan->live_nodes;
    results->accepted_min = census->least_delivered_chunks * chunk_rate;
    if (workload->role_latency) {
        results->hot = results_of_role(workload, census, FOREGROUND, chunk_rate);
        results->background = results_of_role(workload, census, BACKGROUND, chunk_rate);
    }
}

static void set_latencies(const struct workload *workload, struct results *results)
{
    const struct tally *tally = &workload->tally;
    const struct histogram *latency = &workload->latency;
    bool any = latency->count > 0;
    results->latency_mean = mean_of(latency);
    results->latency_p50 = percentile_of(latency, 50);
    results->latency_p99 = percentile_of(latency, 99);
    results->latency_max = any ? (double)latency->largest : NAN;
    results->hops_mean = any ? (double)tally->measured_hops / (double)latency->count : NAN;
    results->inject_wait_max = tally->longest_wait >= 0 ? (double)tally->longest_wait : NAN;
}

struct results workload_figures(const struct workload *workload, const struct census *census,
                                int64_t now)
{
    const struct tally *tally = &workload->tally;
    const struct packet_counts *counts = &tally->packets;
    bool done = workload_done(workload, now);
    int64_t last = MAX(tally->quiet_from, is_steady(workload) ? workload->plan.end : 0);
    struct results results = {
        .saturated = is_saturated(workload, &census->offers),
        .out_of_memory = counts->lost + counts->memory_failures > 0,
        .cycles = done || workload_is_stuck(workload) ? last : now,
        .packets_injected = counts->injected,
        .packets_delivered = counts->delivered,
        .packets_discarded = counts->discarded,
        .packets_unsent = is_steady(workload) ? census->unsent
                                              : MAX(0, census->finite_packets - counts->injected),
        .packets_deposited = counts->deposited,
        .packets_relayed = tally->relayed,
        .packets_unreachable = census->unreachable,
        .token_hops = tally->token_hops,
        .retries = tally->retries,
        .packets_measured = workload->latency.count,
        .slowest_packet =
            tally->slowest_latency >= 0 ? (int64_t)tally->slowest_packet : FOLLOW_NONE,
        .bound = bound_of(workload),
        .messages = message_tally_results(&tally->messages),
        .digest = tally->digest,
    };
    set_rates(workload, census, &results);
    set_latencies(workload, &results);
    results.percent_of_peak = percent_of_peak(workload, &results, done);
    return results;
}
