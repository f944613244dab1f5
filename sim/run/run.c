/* Moves a simulation on, and checks it as it goes. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "model/common/registers.h"
#include "model/settings/table.h"
#include "sim/run/sim.h"
#include "util/fail.h"

/* Progress is looked at on multiples of this, however the caller slices the run. A deadlock that
 * leaves other traffic flowing is searched for on every SEARCH_LOOKS-th look. */
enum { LOOK_CYCLES = 2048, SEARCH_LOOKS = 8 };

/* `kind` is a request that gives a first finding. */
static torus_status report_first(torus_sim *sim, enum request_kind kind)
{
    struct summary summary;
    TRY(parts_ask(sim->pool, kind, sim->cycle, &summary));
    return summary.first.is_found ? sim_fail(sim, TORUS_VIOLATION, &summary.first.finding)
                                  : TORUS_OK;
}

static torus_status report_violations(torus_sim *sim, const struct part_state *state)
{
    return state->violated || state->asserted ? report_first(sim, REQUEST_VIOLATION) : TORUS_OK;
}

static torus_status record(torus_sim *sim)
{
    const struct output_pins *pins;
    TRY(parts_pins(sim->pool, sim->cycle, &pins));
    return recorder_add(sim->recorder, pins);
}

/* Violations are reported after the comparison: an assertion fires on the edge that makes a pin
 * wrong, and the pin says more. */
static torus_status step_with_pins(torus_sim *sim)
{
    struct summary summary;
    TRY(parts_ask(sim->pool, REQUEST_COMPARE, sim->cycle, &summary));
    sim->cycle++;
    if (sim->rest.awaited)
        TRY(sim_watch_rest(sim));
    if (sim->recorder)
        TRY(record(sim));
    if (!has_bench(&sim->settings))
        return TORUS_OK;
    if (summary.state.mismatch != NO_NODE)
        return sim_fail_mismatch(sim, summary.state.mismatch);
    TRY(report_violations(sim, &summary.state));
    TRY(parts_ask(sim->pool, REQUEST_TICK, sim->cycle, &summary));
    return summary.state.violated ? report_violations(sim, &summary.state) : TORUS_OK;
}

/* With nothing in flight there is nothing to look at until the next packet is sent. A message may
 * be answered in the cycle after it arrives. */
static torus_status find_next_look(const torus_sim *sim, int64_t *look)
{
    int64_t from = sim->cycle;
    if (sim->messages.open) {
        *look = workload_done(sim->setup.totals, from) ? NEVER : from + 1;
        return TORUS_OK;
    }
    if (workload_in_flight(sim->setup.totals) == 0) {
        struct summary summary;
        TRY(parts_ask(sim->pool, REQUEST_NEXT_INJECTION, sim->cycle, &summary));
        int64_t window_end = sim->settings.traffic.warmup + sim->settings.traffic.cycles;
        if (summary.next_injection != NEVER)
            from = summary.next_injection;
        else if (traffic_is_steady(&sim->settings.traffic) && window_end > from)
            from = window_end;
    }
    *look = (from / LOOK_CYCLES + 1) * LOOK_CYCLES;
    return TORUS_OK;
}

static torus_status fail_accounts(torus_sim *sim, const char *what)
{
    return sim_fail_now(sim, TORUS_VIOLATION, NO_NODE, "accounts",
                        "%s; this is a fault of the model", what);
}

static torus_status check_conservation(torus_sim *sim, bool is_empty)
{
    struct summary summary;
    if (!has_model(&sim->settings))
        return TORUS_OK;
    TRY(parts_ask(sim->pool, REQUEST_AUDIT, sim->cycle, &summary));
    if (summary.audit.packets != workload_in_flight(sim->setup.totals))
        return fail_accounts(sim, "the packets in the buffers are not those still in flight");
    if (is_empty && !summary.audit.tokens_are_home)
        return fail_accounts(sim, "the network is empty, and tokens are missing (SPEC T6)");
    return TORUS_OK;
}

/* Where there are checkers, they see the hosts read the flag. */
static torus_status check_links(torus_sim *sim)
{
    if (has_checkers(&sim->settings) || sim->settings.network.bit_error_rate <= 0)
        return TORUS_OK;
    return report_first(sim, REQUEST_FAILED_LINK);
}

static torus_status check_deadlock(torus_sim *sim)
{
    if (sim->settings.network.hardware.vc_policy == POLICY_VOQNET)
        return TORUS_OK; /* its VCs have no numbers, and no rule can be broken in it */
    const struct held_buffer *buffers;
    size_t count;
    TRY(parts_buffers(sim->pool, sim->cycle, &buffers, &count));
    TRY(waits_search(&sim->waits, buffers, count));
    if (sim->waits.count > 0)
        return sim_fail_deadlock(sim);
    waits_release(&sim->waits);
    return TORUS_OK;
}

static torus_status look_at_progress(torus_sim *sim)
{
    TRY(check_links(sim));
    int64_t in_flight = workload_in_flight(sim->setup.totals);
    bool standing = in_flight == sim->in_flight_at_last_look;
    sim->in_flight_at_last_look = in_flight;
    if (!standing && sim->cycle / LOOK_CYCLES % SEARCH_LOOKS != 0)
        return TORUS_OK;
    if (in_flight > 0) {
        TRY(check_deadlock(sim));
        TRY(check_conservation(sim, false));
    }
    if (!has_checkers(&sim->settings))
        return TORUS_OK;
    struct summary summary;
    TRY(parts_expect_progress(sim->pool, sim->cycle, &summary));
    return report_violations(sim, &summary.state);
}

/* The checkers watch every queue. Without them, only the injection FIFOs' waits are known. */
static torus_status check_waits(torus_sim *sim)
{
    int64_t bound = guard_wait_bound(&sim->settings.network, &sim->settings.traffic);
    double longest = sim->results.inject_wait_max;
    if (!(longest > (double)bound))
        return TORUS_OK;
    return sim_fail_now(
        sim, TORUS_VIOLATION, NO_NODE, "starvation",
        "a packet waited %.0f cycles at the head of an injection FIFO, and the guard's bound "
        "is %" PRId64 " (SPEC S8)",
        longest, bound);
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
    TRY(check_conservation(sim, true));
    bool has_two_accounts = has_checkers(&sim->settings) && has_model(&sim->settings);
    struct results seen = {0};
    if (has_two_accounts)
        TRY(parts_results(sim->pool, REQUEST_BENCH_ACCOUNT, sim->cycle, &seen));
    TRY(sim_gather_results(sim, &sim->results));
    struct summary summary;
    TRY(parts_ask(sim->pool, REQUEST_EXPECT_REST, sim->cycle, &summary));
    TRY(report_violations(sim, &summary.state));
    if (has_two_accounts && !same_accounts(&sim->results, &seen))
        return fail_accounts(sim, "the model's results are not those seen at the pins");
    return has_checkers(&sim->settings) ? TORUS_OK : check_waits(sim);
}

static torus_status step_without_pins(torus_sim *sim, int64_t until)
{
    int64_t look;
    TRY(find_next_look(sim, &look));
    TRY(parts_run(sim->pool, sim->cycle, MIN(look, until)));
    sim->cycle = MIN(look, until);
    return sim->rest.awaited ? sim_watch_rest(sim) : TORUS_OK;
}

torus_status sim_check_hosts(const torus_sim *sim)
{
    if (workload_counts(sim->setup.totals)->memory_failures > 0)
        return out_of_memory();
    if (!workload_is_stuck(sim->setup.totals))
        return TORUS_OK;
    struct bytes recvs = {0};
    if (sim->graph)
        workload_list_waiting(sim->setup.totals, &recvs);
    else
        TRY(parts_waiting_recvs(sim->pool, sim->cycle, &recvs));
    torus_status status = workload_refuse_deadlock(sim->setup.totals, (uint32_t *)recvs.data,
                                                   recvs.size / sizeof(uint32_t));
    bytes_release(&recvs);
    return status;
}

/* `until` counts from the job's start. */
static torus_status run_until(torus_sim *sim, int64_t until, bool drain)
{
    int64_t boot = sim_job(sim).cycles_before_boot;
    while (!(drain ? torus_sim_done(sim) : sim->done)) {
        int64_t failure = sim_next_failure(sim);
        if (boot + MIN(sim->cycle, failure) >= until)
            break;
        if (sim->cycle >= failure) {
            TRY(sim_restart(sim));
            boot = sim_job(sim).cycles_before_boot;
            continue;
        }
        TRY(has_pins(&sim->settings) ? step_with_pins(sim)
                                     : step_without_pins(sim, MIN(until - boot, failure)));
        TRY(sim_check_hosts(sim));
        if (sim->messages.open)
            sim_deliver_messages(sim);
        else if (!sim->rest.awaited && workload_done(sim->setup.totals, sim->cycle) &&
                 sim_next_failure(sim) == NEVER)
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
    torus_status status = sim->graph ? sim_run_graph(sim, until) : run_until(sim, until, drain);
    if (status == TORUS_SYSTEM || status == TORUS_BAD_INPUT) {
        free(sim->report);
        sim->report = strdup(torus_last_error());
        if (sim_gather_results(sim, &sim->results) != TORUS_OK)
            sim->results.out_of_memory = true;
        fail_report("%s", sim->report ? sim->report : "out of memory");
    }
    sim->job_cycle = MIN(until, sim_job(sim).cycles_before_boot + sim->cycle);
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
    if (sim->messages.calling)
        return failure(TORUS_BAD_INPUT, "a delivery callback cannot run or finish its simulation\n"
                                        "  Do that once torus_sim_run has returned.");
    return sim_can_go_on(sim);
}

static int64_t cycle_after(const torus_sim *sim, uint64_t cycles)
{
    const int64_t far = sim->messages.open ? MAX_CYCLE : NEVER / 2;
    int64_t now = (int64_t)torus_sim_cycle(sim);
    return cycles < (uint64_t)(far - now) ? now + (int64_t)cycles : far;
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
    if (sim->messages.open && cycles > (uint64_t)(MAX_CYCLE - sim->cycle))
        return refuse_far_cycle(
            cycles > MAX_CYCLE ? "\n  To run until all messages have arrived, call torus_sim_drain."
                               : "");
    return run_and_keep_status(sim, cycle_after(sim, cycles), false);
}

torus_status torus_sim_drain(torus_sim *sim, uint64_t max_cycles)
{
    REQUIRE(sim);
    TRY(sim_can_run(sim));
    bool is_cut_short = sim->messages.open && max_cycles > (uint64_t)(MAX_CYCLE - sim->cycle);
    TRY(run_and_keep_status(sim, cycle_after(sim, max_cycles), true));
    return is_cut_short && !torus_sim_done(sim) ? refuse_far_cycle("") : TORUS_OK;
}

void sim_close_message_port(torus_sim *sim)
{
    if (!sim->messages.open || sim->status != TORUS_OK || !torus_sim_done(sim))
        return;
    sim->messages.open = false;
    int64_t last = sim->cycle; /* the wait for the tokens is no part of the program's run */
    if (run_and_keep_status(sim, NEVER, false) == TORUS_OK)
        sim->cycle = last;
}
