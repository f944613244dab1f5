/* Takes a job back to its last checkpoint after a failure, and moves its ranks. */
#include <inttypes.h>
#include <stdlib.h>

#include "model/common/registers.h"
#include "model/common/settings.h"
#include "model/hosts/workload_state.h"
#include "util/fail.h"

/* One edge of reset, and one for each register. */
enum { BOOT_CYCLES = 1 + BOOT_REGISTERS };

static struct placement *placement_of(struct workload *totals)
{
    return totals->plan.schedule ? &totals->own_schedule.placement : &totals->own_trace.placement;
}

static uint32_t count_ids(const struct workload *totals)
{
    return totals->plan.schedule ? totals->own_schedule.step_count : totals->own_trace.count;
}

static torus_status keep_checkpoint(struct workload *totals, struct workload *hosts)
{
    struct job_past *past = &totals->own_past;
    if (!past->runs_ended)
        ALLOCATE(past->runs_ended, count_ids(totals));
    if (hosts->checkpoints == 0)
        return TORUS_OK;
    struct bytes saved = {hosts->journal.data, .size = hosts->checkpoint.journal_size};
    FOR_EACH (const struct item, item, saved)
        past->runs_ended[item->step] += item->kind == ITEM_END;
    if (totals->plan.schedule)
        bytes_add(&past->journal, saved.data, saved.size);
    checkpoint_release(&past->checkpoint);
    past->checkpoint = hosts->checkpoint;
    hosts->checkpoint.partials = hosts->checkpoint.account = (struct bytes){0};
    return past->journal.incomplete ? out_of_memory() : TORUS_OK;
}

static torus_status check_routes(const struct workload *totals, const struct fault_map *fault_map,
                                 const int32_t *nodes)
{
    for (uint32_t id = 0; fault_map && id < count_ids(totals); id++) {
        const struct message *message =
            totals->plan.schedule ? NULL : trace_message(&totals->own_trace, id);
        struct step step = message ? send_step(message->source, message->destination, 0)
                                   : totals->own_schedule.steps[id];
        if (step.kind == STEP_SEND && totals->own_past.runs_ended[id] < step.times &&
            fault_map_separates(fault_map, nodes[step.rank], nodes[step.peer]))
            return failure(
                TORUS_BAD_INPUT,
                "rank %" PRIu32 " still has to send to rank %" PRIu32
                ", and faults cut the two off from each other\n"
                "  Use a shape with more ways round a node, or a midplane that can be skipped.",
                step.rank, step.peer);
    }
    return TORUS_OK;
}

/* Changes the placement only if the job can go on. */
static torus_status move_ranks(struct workload *totals, struct slab slab,
                               const struct network_settings *after)
{
    struct placement *placement = placement_of(totals);
    struct fault_map *fault_map = NULL;
    int32_t *nodes = NULL;
    torus_status status = fault_map_new(after, &fault_map);
    if (status == TORUS_OK)
        status = placement_after_failure(placement, slab, &after->geometry, fault_map, &nodes);
    if (status == TORUS_OK)
        status = check_routes(totals, fault_map, nodes);
    fault_map_free(fault_map);
    if (status != TORUS_OK) {
        free(nodes);
        return status;
    }
    if (totals->own_past.first_nodes)
        free(placement->nodes);
    else
        totals->own_past.first_nodes = placement->nodes;
    placement->nodes = nodes;
    return TORUS_OK;
}

/* A failure may come while the job is still restarting, and so before cycle 0. Failures in
 * the same cycle share one restart. */
static void count_time(struct job_past *past, const struct workload *hosts,
                       struct job_settings *after)
{
    int64_t failure = job_next_failure(hosts->job);
    int64_t boot = failure + after->restart_cycles + BOOT_CYCLES;
    bool shares_restart = past->restarts > 0 && past->cycles + failure == past->failed_in;
    past->restarts += !shares_restart;
    past->failed_in = past->cycles + failure;
    past->cycles += boot;
    past->checkpoints += hosts->checkpoints;
    past->cycles_lost += MAX(failure, 0) - hosts->checkpoint.cycle;
    for (int at = 0; at < after->failures.count; at++)
        after->failures.list[at].cycle -= boot;
}

torus_status workload_fail(struct workload *totals, struct workload *hosts, struct settings *after)
{
    struct job_settings *job = &after->job;
    struct slab slab =
        slab_round(&after->network.geometry, &job->midplane, job->failures.list[0].node);
    TRY(slab_take_out(slab, &after->network, &job->failures));
    TRY(keep_checkpoint(totals, hosts));
    TRY(move_ranks(totals, slab, &after->network));
    count_time(&totals->own_past, hosts, job);
    return TORUS_OK;
}

/* A message that has arrived needs no route any more, and must not count as having none. */
static torus_status place_trace_again(struct workload *totals)
{
    struct trace *trace = &totals->own_trace;
    TRY(trace_place_again(trace));
    for (int node = 0; node < totals->plan.nodes; node++)
        for (uint32_t at = trace->first[node]; at < trace->first[node + 1]; at++)
            if (totals->own_past.runs_ended[trace_id(trace, at)])
                trace->messages[at].destination = (uint32_t)node & (MAX_RANKS - 1);
    return TORUS_OK;
}

torus_status workload_restart(struct workload *totals)
{
    const struct plan before = totals->plan;
    fault_map_free(totals->own_fault_map);
    totals->own_fault_map = NULL;
    TRY(fault_map_new(before.network, &totals->own_fault_map));
    totals->plan = plan_make(before.network, before.traffic, before.trace, totals->own_fault_map);
    totals->plan.schedule = before.schedule;
    return before.schedule ? TORUS_OK : place_trace_again(totals);
}

struct job_results workload_job(const struct workload *hosts)
{
    const struct job_past *past = hosts->past;
    return (struct job_results){past->cycles, past->restarts,
                                past->checkpoints + hosts->checkpoints, past->cycles_lost};
}

/* A schedule's last step ends at the very start of the cycle that counts as its length. */
bool workload_ends_by(struct workload *hosts, int64_t now, int64_t failure)
{
    if (hosts->player && now == failure && job_runs(&hosts->clock, now))
        for (int node = 0; node < hosts->own.count; node++)
            player_advance(hosts, node, job_time(&hosts->clock, now));
    return workload_done(hosts, now) && hosts->tally.quiet_from <= failure;
}
