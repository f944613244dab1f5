/* The hosts take their checkpoints by themselves, so that every engine does so in the same cycles.
 * They need all nodes in one part, to see that the network has drained. */
#include "model/hosts/workload_state.h"

static bool may_fail(const struct workload *workload)
{
    return workload->job->failures.count > 0;
}

static void run_from(struct workload *workload, int64_t cycle, int64_t time)
{
    int64_t every = workload->job->checkpoint_every;
    workload->clock = (struct job_clock){cycle, every > 0 ? cycle + every : NEVER, cycle - time};
}

void checkpoint_release(struct checkpoint *checkpoint)
{
    bytes_release(&checkpoint->partials);
    bytes_release(&checkpoint->account);
}

void checkpoint_note(struct workload *workload, struct item item)
{
    if (!may_fail(workload) || workload->job->checkpoint_every == 0)
        return;
    bytes_add(&workload->journal, &item, sizeof item);
    workload->tally.packets.memory_failures += workload->journal.incomplete;
}

static void save(struct workload *workload)
{
    struct checkpoint *checkpoint = &workload->checkpoint;
    checkpoint->cycle = workload->clock.resumes_at;
    checkpoint->time = job_time(&workload->clock, checkpoint->cycle);
    checkpoint->journal_size = workload->journal.size;
    checkpoint->partials.size = checkpoint->account.size = 0;
    assembly_list_partials(workload, &checkpoint->partials);
    bytes_add(&checkpoint->account, &workload->tally, sizeof workload->tally);
    histogram_write(&workload->latency, &checkpoint->account);
    workload->tally.packets.memory_failures +=
        checkpoint->partials.incomplete || checkpoint->account.incomplete;
}

/* One that a failure cuts short is worth nothing. */
void checkpoint_if_drained(struct workload *workload, int64_t now)
{
    if (!workload_is_empty(workload) || now < workload->tally.quiet_from ||
        workload_done(workload, now))
        return;
    int64_t end = now + workload->job->checkpoint_cycles;
    for (struct host *host = workload->hosts; host < workload->hosts + workload->own.count; host++)
        if (host->sends_from >
            workload->clock.stops_at) /* it stood still in the middle of a packet */
            host->sends_from += end - workload->clock.stops_at;
    run_from(workload, end, job_time(&workload->clock, now));
    if (end > job_next_failure(workload->job))
        return;
    workload->checkpoints++;
    if (may_fail(workload))
        save(workload);
    if (workload->host_observer)
        workload->host_observer->checkpoint(workload->host_observer->user);
}

/* The work itself has been counted afresh, from its start. */
static void restore_account(struct workload *workload, const struct bytes *account)
{
    struct tally *tally = &workload->tally;
    struct packet_counts afresh = tally->packets;
    memcpy(tally, account->data, sizeof *tally);
    histogram_add_written(&workload->latency, account->data + sizeof *tally);
    tally->packets.to_inject = afresh.to_inject;
    tally->packets.steps = afresh.steps;
    tally->packets.steps_done = afresh.steps_done;
    tally->packets.steps_due = afresh.steps_due;
    tally->packets.memory_failures = afresh.memory_failures;
    tally->chunks_before_boot = tally->taken.window_chunks[FOREGROUND];
    tally->quiet_from = 0;
}

void checkpoint_restore(struct workload *workload)
{
    const struct checkpoint *checkpoint = &workload->past->checkpoint;
    run_from(workload, 0, checkpoint->time);
    if (checkpoint->account.size == 0)
        return;
    for (struct host *host = workload->hosts; host < workload->hosts + workload->own.count; host++)
        host->sends_from = workload->plan.traffic->send_overhead; /* it begins its packet again */
    FOR_EACH (const struct partial, partial, checkpoint->partials)
        assembly_add_partial(workload, *partial);
    if (workload->player)
        player_restore(workload);
    restore_account(workload, &checkpoint->account);
}
