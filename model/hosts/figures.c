/* The figures of docs/guide/results.md. */
#include <math.h>
#include <sys/param.h>

#include "model/hosts/workload_state.h"
#include "model/settings/timing.h"

/* A network that keeps up holds no more than it is offered in this many idle crossings. */
enum { FILL_CROSSINGS = 4, CHANCE_DEVIATIONS = 3 };

/* The backlog grew in the window, beyond a full pipeline, by more than chance explains. `rate` is
 * in packets a cycle, and the other two are those of the warm-up and of the window. */
static bool falls_behind(const struct plan *plan, double rate, double dispersion,
                         const int64_t *offered, const int64_t *delivered)
{
    double before = (double)(offered[WARMUP] - delivered[WARMUP]);
    double after = before + (double)(offered[WINDOW] - delivered[WINDOW]);
    double fill = FILL_CROSSINGS * (double)crossing_cycles(plan->network, plan->traffic) * rate;
    double deviation = sqrt(dispersion * (double)(offered[WINDOW] + delivered[WINDOW]));
    return after > fmax(before, fill) + CHANCE_DEVIATIONS * (deviation + 1);
}

bool flow_falls_behind(const struct plan *plan, uint32_t flow, const struct flow_tally *tally)
{
    double load = plan->flows.flows[flow].load;
    return falls_behind(plan, load / plan_mean_beats(plan), plan_bursts(plan, load).dispersion,
                        tally->offered, tally->delivered);
}

static bool any_falls_behind(const struct workload *workload, const struct offer_counts *offers,
                             int64_t now)
{
    const struct plan *plan = &workload->plan;
    struct flow_results flow;
    for (uint32_t at = 0; workload_flow(workload, at, now, &flow); at++)
        if (flow.saturated)
            return true;
    double dispersion =
        fmax(plan->bursts[FOREGROUND].dispersion, plan->bursts[BACKGROUND].dispersion);
    return falls_behind(plan, plan->nodes * plan->mean_load / plan_mean_beats(plan), dispersion,
                        offers->good_packets, workload->tally.delivered_in);
}

static bool is_saturated(const struct workload *workload, const struct offer_counts *offers,
                         int64_t now)
{
    const struct plan *plan = &workload->plan;
    double good_load = plan->mean_load * (100 - plan->traffic->malformed_share) / 100;
    /* Faults may take away the very traffic that sets the bound. */
    bool above_bound = !plan->fault_map && good_load > workload->peak_rate * (1 + 1e-9);
    return is_steady(workload) && (above_bound || any_falls_behind(workload, offers, now));
}

/* A background goes on while its hot spot is overloaded, so the two have no common peak. After a
 * restart, the traffic has crossed several networks. */
static double load_bound_of(const struct workload *workload)
{
    return workload->plan.traffic->background_load > 0 || workload->past->restarts > 0
               ? NAN
               : workload->peak_rate;
}

static int64_t window_cycles(const struct workload *workload, const struct results *results)
{
    return MIN(results->cycles, workload->plan.end) - workload->window_start;
}

/* The load bound is for the mix that the pattern offers. In overload the sources that avoid the
 * busiest part keep their rate, and the mix that arrives may have a higher bound. */
static double bound_of(const struct workload *workload, const struct offered_load *offered,
                       const struct results *results)
{
    const struct plan *plan = &workload->plan;
    double bound = results->load_bound;
    if (plan->flows.count > 0) /* one overloaded flow says nothing of what the others could carry */
        return results->saturated ? NAN : fmax(bound, results->accepted);
    if (!workload->meter || isnan(bound) || !(results->saturated || results->accepted > bound))
        return bound;
    double window = (double)window_cycles(workload, results);
    double needed = load_reading_cycles(plan, &offered->load);
    bound = fmax(bound, results->accepted * window / needed);
    if (!(results->accepted > bound))
        return bound;
    /* So some had passed that part when the window opened: within the time of a crossing or, if
     * they then had to wait, at any time of the warm-up. */
    double lead =
        (double)MIN(crossing_cycles(plan->network, plan->traffic), workload->window_start);
    if (results->accepted * window > bound * (window + lead))
        lead = (double)workload->window_start;
    return bound * (window + lead) / window;
}

static double percent_of_peak(const struct workload *workload, const struct results *results,
                              bool done)
{
    const struct plan *plan = &workload->plan;
    if (is_steady(workload) && plan->mean_load == 0)
        return NAN;
    double of_peak = results->accepted / results->bound;
    if (plan->traffic->pattern != PATTERN_TRACE && !plan->schedule)
        return 100 * of_peak;
    /* The bound of a whole trace says nothing about a part of it. */
    if (!done || isnan(of_peak))
        return NAN;
    if (traffic_is_collective(plan->traffic))
        return 100 * workload->collective_cycles / (double)results->cycles;
    return 100 * fmax(of_peak, (double)(plan->trace->last_cycle + 1) / (double)results->cycles);
}

static struct collective_results collective_of(const struct workload *workload, double cycles)
{
    const struct schedule *schedule = workload->plan.schedule;
    enum pattern pattern = workload->plan.traffic->pattern;
    double ranks = schedule->placement.ranks;
    double bus_factor = pattern_is_broadcast(pattern)  ? 1
                        : pattern == PATTERN_ALLREDUCE ? 2 * (ranks - 1) / ranks
                                                       : (ranks - 1) / ranks;
    double bandwidth = (double)schedule->bytes / cycles;
    return (struct collective_results){schedule->bytes, (int)ranks,
                                       workload->past->restarts > 0 ? NAN
                                                                    : workload->collective_cycles,
                                       bandwidth, bandwidth * bus_factor};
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
                                           const struct offered_load *offered, enum role role,
                                           double chunk_rate)
{
    int nodes = offered->live_nodes[role];
    double each = nodes > 0 ? chunk_rate / nodes : NAN;
    return (struct role_results){
        .nodes = nodes,
        .offered = (double)offered->offers.window_chunks[role] * each,
        .accepted = (double)offered->delivered_chunks[role] * each,
        .latency_mean = mean_of(&workload->role_latency[role]),
        .latency_p99 = percentile_of(&workload->role_latency[role], 99),
    };
}

static double offered_chunks(const struct workload *workload, const struct offered_load *offered,
                             const struct results *results)
{
    const int64_t *chunks = offered->offers.window_chunks;
    bool is_counted = is_steady(workload) || results->packets_unsent == 0;
    return is_counted ? (double)(chunks[FOREGROUND] + chunks[BACKGROUND]) : offered->finite_chunks;
}

static void set_rates(const struct workload *workload, const struct offered_load *offered,
                      struct results *results)
{
    const struct plan *plan = &workload->plan;
    int nodes = workload->past->first_live_nodes;
    int64_t window = window_cycles(workload, results);
    double chunk_beats = hardware_beats(&plan->network->hardware, 1);
    double chunk_rate = window > 0 ? chunk_beats / (double)window : NAN;
    int64_t delivered =
        offered->delivered_chunks[FOREGROUND] + offered->delivered_chunks[BACKGROUND];
    results->offered = offered_chunks(workload, offered, results) * chunk_rate / nodes;
    results->accepted = (double)delivered * chunk_rate / nodes;
    results->accepted_min =
        workload->past->restarts > 0 ? NAN : offered->least_delivered_chunks * chunk_rate;
    if (workload->role_latency) {
        results->hot = results_of_role(workload, offered, FOREGROUND, chunk_rate);
        results->background = results_of_role(workload, offered, BACKGROUND, chunk_rate);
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

struct results workload_figures(const struct workload *workload, const struct offered_load *offered,
                                int64_t now)
{
    const struct tally *tally = &workload->tally;
    const struct packet_counts *counts = &tally->packets;
    bool done = workload_done(workload, now);
    int64_t last = MAX(tally->quiet_from, is_steady(workload) ? workload->plan.end : 0);
    struct results results = {
        .saturated = is_saturated(workload, &offered->offers, now),
        .out_of_memory = counts->lost + counts->memory_failures > 0,
        .cycles = workload->past->cycles + (done || workload_is_stuck(workload) ? last : now),
        .packets_injected = counts->injected,
        .packets_delivered = counts->delivered,
        .packets_discarded = counts->discarded,
        .packets_unsent = is_steady(workload) ? offered->unsent
                                              : MAX(0, offered->finite_packets - counts->injected),
        .packets_deposited = counts->deposited,
        .packets_relayed = tally->relayed,
        .packets_unreachable = offered->unreachable,
        .token_hops = tally->token_hops,
        .retries = tally->retries,
        .packets_measured = workload->latency.count,
        .slowest_packet = tally->slowest_latency >= 0 &&
                                  workload->job->failures.count + workload->past->restarts == 0
                              ? (int64_t)tally->slowest_packet
                              : FOLLOW_NONE,
        .load_bound = load_bound_of(workload),
        .messages = message_tally_results(&tally->messages),
        .digest = tally->digest,
    };
    set_rates(workload, offered, &results);
    set_latencies(workload, &results);
    results.bound = bound_of(workload, offered, &results);
    if (traffic_is_collective(workload->plan.traffic))
        results.collective = collective_of(workload, done ? (double)results.cycles : NAN);
    results.percent_of_peak = percent_of_peak(workload, &results, done);
    return results;
}
