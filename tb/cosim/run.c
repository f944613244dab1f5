/* Moves a simulation on, and checks it as it goes. */
#include <inttypes.h>
#include <string.h>

#include "fail.h"
#include "registers.h"
#include "sim.h"
#include "table.h"

/* Progress is looked at on multiples of this, however the caller slices the run. A deadlock that
 * leaves other traffic flowing is searched for on every SEARCH_LOOKS-th look. */
enum { LOOK_CYCLES = 2048, SEARCH_LOOKS = 8 };

enum { MAX_HELD_PACKETS = 1000000 };

static torus_status report_violations(torus_sim *sim)
{
    struct finding assertion;
    const struct finding *violation = checkers_violation(sim->bench->hosts.checkers);
    if (violation)
        return sim_fail_violation(sim, violation);
    return sim_assertion(sim, &assertion) ? sim_fail_violation(sim, &assertion) : TORUS_OK;
}

static torus_status compare(torus_sim *sim, const struct output_pins *model,
                            const struct output_pins *rtl)
{
    int nodes = geometry_nodes(&sim->settings.geometry);
    for (int node = 0; node < nodes; node++)
        if (memcmp(&model[node], &rtl[node], sizeof *model) != 0)
            return sim_fail_mismatch(sim, node, &model[node], &rtl[node]);
    return TORUS_OK;
}

/* Violations are reported after the comparison: an assertion fires on the edge that makes a pin
 * wrong, and the pin says more. */
static torus_status step_with_pins(torus_sim *sim)
{
    struct rtl_network *rtl = sim->bench ? sim->bench->rtl : NULL;
    const struct output_pins *model_pins = sim->model ? model_step(sim->model) : NULL;
    const struct output_pins *pins = rtl ? rtl_network_pins(rtl) : model_pins;
    sim->cycle++;
    if (sim->rest.awaited)
        sim_watch_rest(sim, pins);
    if (sim->recorder)
        TRY(recorder_add(sim->recorder, pins));
    if (!sim->bench)
        return TORUS_OK;
    if (rtl && model_pins)
        TRY(compare(sim, model_pins, pins));
    TRY(report_violations(sim));
    TRY(bench_step(sim->bench, pins));
    return checkers_violation(sim->bench->hosts.checkers) ? report_violations(sim) : TORUS_OK;
}

/* With nothing in flight there is nothing to look at until the next packet is sent. A message may
 * be answered in the cycle after it arrives. */
static int64_t next_look(const torus_sim *sim)
{
    int64_t from = sim->cycle;
    if (sim->post.open)
        return workload_done(sim->workload, from) ? NEVER : from + 1;
    if (workload_in_flight(sim->workload) == 0) {
        unsigned all_fifos = (2U << sim->settings.hardware.inject_fifos) - 1;
        int64_t first = NEVER;
        for (int node = 0; node < geometry_nodes(&sim->settings.geometry); node++) {
            int64_t take = workload_next_take(sim->workload, node, sim->cycle, all_fifos);
            first = take < first ? take : first;
        }
        int64_t window_end = sim->settings.warmup + sim->settings.cycles;
        if (first != NEVER)
            from = first;
        else if (settings_are_steady(&sim->settings) && window_end > from)
            from = window_end;
    }
    return (from / LOOK_CYCLES + 1) * LOOK_CYCLES;
}

static torus_status fail_accounts(torus_sim *sim, const char *what)
{
    struct finding finding = {.cycle = sim->cycle - 1, .node = NO_NODE, .signal = {"accounts"}};
    snprintf(finding.what, sizeof finding.what, "%s; this is a fault of the model", what);
    return sim_fail_violation(sim, &finding);
}

static torus_status check_conservation(torus_sim *sim)
{
    if (sim->model && model_count_packets(sim->model) != workload_in_flight(sim->workload))
        return fail_accounts(sim, "the packets in the buffers are not those still in flight");
    return TORUS_OK;
}

/* Where there is a bench, its hosts read the flag. */
static torus_status check_links(torus_sim *sim)
{
    int64_t cycle;
    int node;
    int port;
    if (sim->bench || sim->settings.bit_error_rate <= 0 ||
        !model_failed_link(sim->model, &cycle, &node, &port))
        return TORUS_OK;
    struct finding finding = finding_of_failed_link(&sim->settings, cycle, node, port);
    return sim_fail_violation(sim, &finding);
}

/* A relay must take all that comes, or the network could deadlock, so it slows no source down. */
static torus_status check_relays(const torus_sim *sim)
{
    if (!settings_are_steady(&sim->settings) ||
        workload_held(sim_workload(sim)) <= MAX_HELD_PACKETS)
        return TORUS_OK;
    return failure(TORUS_SYSTEM,
                   "by cycle %" PRId64 " the relays hold over a million packets in memory\n"
                   "  They get more than they can send on. Use a lower load, or fewer cycles.",
                   sim->cycle);
}

static torus_status look_at_progress(torus_sim *sim)
{
    TRY(check_relays(sim));
    TRY(check_links(sim));
    int64_t in_flight = workload_in_flight(sim_workload(sim));
    bool standing = in_flight == sim->in_flight_at_last_look;
    sim->in_flight_at_last_look = in_flight;
    if (!standing && sim->cycle / LOOK_CYCLES % SEARCH_LOOKS != 0)
        return TORUS_OK;
    if (in_flight > 0) {
        if (waits_search(&sim->waits))
            return sim_fail_deadlock(sim);
        TRY(check_conservation(sim));
    }
    if (!sim->bench)
        return TORUS_OK;
    checkers_expect_progress(sim->bench->hosts.checkers, sim->cycle - 1);
    return report_violations(sim);
}

/* The checkers watch every queue. Without them, only the injection FIFOs' waits are known. */
static torus_status check_waits(torus_sim *sim)
{
    int64_t bound = guard_wait_bound(&sim->settings);
    double longest = sim->results.inject_wait_max;
    if (!(longest > (double)bound))
        return TORUS_OK;
    struct finding finding = {.cycle = sim->cycle - 1, .node = NO_NODE, .signal = {"starvation"}};
    snprintf(finding.what, sizeof finding.what,
             "a packet waited %.0f cycles at the head of an injection FIFO, and the guard's bound "
             "is %" PRId64 " (SPEC S8)",
             longest, bound);
    return sim_fail_violation(sim, &finding);
}

static bool same_accounts(const struct results *a, const struct results *b)
{
    return a->digest == b->digest && a->token_hops == b->token_hops &&
           a->packets_discarded == b->packets_discarded && a->retries == b->retries &&
           !(a->inject_wait_max < b->inject_wait_max || a->inject_wait_max > b->inject_wait_max);
}

static torus_status check_the_end(torus_sim *sim)
{
    TRY(check_links(sim));
    TRY(check_conservation(sim));
    if (sim->model && !model_tokens_are_home(sim->model))
        return fail_accounts(sim, "the network is empty, and tokens are missing (SPEC T6)");
    sim->results = workload_results(sim_workload(sim), sim->cycle);
    if (!sim->bench)
        return check_waits(sim);
    checkers_expect_rest(sim->bench->hosts.checkers, sim->cycle - 1);
    TRY(report_violations(sim));
    if (!sim->model)
        return TORUS_OK;
    struct results seen = workload_results(sim->bench->hosts.workload, sim->cycle);
    return same_accounts(&sim->results, &seen)
               ? TORUS_OK
               : fail_accounts(sim, "the model's results are not those seen at the pins");
}

static void step_without_pins(torus_sim *sim, int64_t until)
{
    int64_t look = next_look(sim);
    sim->cycle = look < until ? look : until;
    model_run(sim->model, sim->cycle);
    if (sim->rest.awaited)
        sim_watch_rest(sim, NULL);
}

static torus_status run_until(torus_sim *sim, int64_t until, bool drain)
{
    while (!(drain ? torus_sim_done(sim) : sim->done) && sim->cycle < until) {
        if (sim->bench || sim->recorder)
            TRY(step_with_pins(sim));
        else
            step_without_pins(sim, until);
        if (sim->post.open)
            sim_deliver_messages(sim);
        else if (!sim->rest.awaited && workload_done(sim_workload(sim), sim->cycle))
            sim_begin_rest(sim);
        if (sim->rest.reached) {
            TRY(check_the_end(sim));
            sim->done = true;
        } else if (sim->cycle % LOOK_CYCLES == 0) {
            TRY(look_at_progress(sim));
            if (sim->rest.awaited && sim->cycle > sim->rest.deadline)
                return sim_fail_rest(sim);
        }
    }
    return TORUS_OK;
}

static torus_status run_and_keep_status(torus_sim *sim, int64_t until, bool drain)
{
    torus_status status = run_until(sim, until, drain);
    if (status == TORUS_SYSTEM) {
        sim->results = workload_results(sim_workload(sim), sim->cycle);
        sim->report = strdup(torus_last_error());
    }
    sim->status = status;
    return status;
}

torus_status sim_outcome(const torus_sim *sim)
{
    if (sim->status != TORUS_OK)
        return failure(sim->status, "%s", sim->report ? sim->report : "the run has failed");
    return TORUS_OK;
}

torus_status sim_can_go_on(const torus_sim *sim)
{
    TRY(sim_outcome(sim));
    if (sim->finished)
        return failure(TORUS_BAD_INPUT, "the simulation was finished, and cannot run on");
    return TORUS_OK;
}

torus_status sim_can_run(const torus_sim *sim)
{
    if (sim->post.calling)
        return failure(TORUS_BAD_INPUT, "a delivery callback cannot run or finish its simulation\n"
                                        "  Do that once torus_sim_run has returned.");
    return sim_can_go_on(sim);
}

static int64_t cycle_after(const torus_sim *sim, uint64_t cycles)
{
    const int64_t far = sim->post.open ? MAX_CYCLE : NEVER / 2;
    return cycles < (uint64_t)(far - sim->cycle) ? sim->cycle + (int64_t)cycles : far;
}

static torus_status refuse_far_cycle(const char *remedy)
{
    return failure(TORUS_BAD_INPUT,
                   "a run with traffic = none cannot go beyond cycle %" PRId64 "%s", MAX_CYCLE,
                   remedy);
}

torus_status torus_sim_run(torus_sim *sim, uint64_t cycles)
{
    REQUIRE(sim);
    TRY(sim_can_run(sim));
    if (sim->post.open && cycles > (uint64_t)(MAX_CYCLE - sim->cycle))
        return refuse_far_cycle(
            cycles > MAX_CYCLE ? "\n  To run until all messages have arrived, call torus_sim_drain."
                               : "");
    return run_and_keep_status(sim, cycle_after(sim, cycles), false);
}

torus_status torus_sim_drain(torus_sim *sim, uint64_t max_cycles)
{
    REQUIRE(sim);
    TRY(sim_can_run(sim));
    bool is_cut_short = sim->post.open && max_cycles > (uint64_t)(MAX_CYCLE - sim->cycle);
    TRY(run_and_keep_status(sim, cycle_after(sim, max_cycles), true));
    return is_cut_short && !torus_sim_done(sim) ? refuse_far_cycle("") : TORUS_OK;
}

void sim_close_post(torus_sim *sim)
{
    if (!sim->post.open || sim->status != TORUS_OK || !torus_sim_done(sim))
        return;
    sim->post.open = false;
    int64_t last = sim->cycle; /* the wait for the tokens is no part of the program's run */
    if (run_and_keep_status(sim, NEVER, false) == TORUS_OK)
        sim->cycle = last;
}
