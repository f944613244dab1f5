/* What a simulation asks of its parts, and the sums of their answers. */
#include <sys/param.h>

#include "fail.h"
#include "sim.h"

torus_status sim_ask(const torus_sim *sim, struct question question, const struct bytes **answers)
{
    question.cycle = sim->cycle;
    return crew_ask(sim->crew, question, answers);
}

/* Copies the record at `*at` out of the answers, and steps over it. False after the last. */
static bool take_record(const struct bytes *answers, size_t *at, void *record, size_t size)
{
    if (*at >= answers->size)
        return false;
    memcpy(record, answers->data + *at, size);
    *at += size;
    return true;
}

torus_status sim_work(const torus_sim *sim, struct question question, struct part_state *state)
{
    const struct bytes *answers;
    TRY(sim_ask(sim, question, &answers));
    *state = (struct part_state){.mismatch = NO_NODE};
    struct part_state own;
    for (size_t at = 0; take_record(answers, &at, &own, sizeof own);) {
        packet_counts_add(&state->counts, &own.counts);
        if (state->mismatch == NO_NODE)
            state->mismatch = own.mismatch;
        state->violated |= own.violated;
        state->asserted |= own.asserted;
        state->last_life = MAX(state->last_life, own.last_life);
    }
    *workload_counts(sim->setup.totals) = state->counts;
    return TORUS_OK;
}

torus_status sim_gather_results(const torus_sim *sim, enum job job, struct results *results)
{
    if (sim->graph) {
        *results = workload_results(sim->setup.totals, sim->cycle);
        return TORUS_OK;
    }
    const struct bytes *accounts;
    TRY(sim_ask(sim, (struct question){.job = job}, &accounts));
    *results = workload_sum_accounts(sim->setup.totals, accounts, sim->cycle);
    return TORUS_OK;
}

static bool comes_first(const struct finding *one, const struct finding *other)
{
    return one->cycle != other->cycle ? one->cycle < other->cycle
                                      : one->precedence < other->precedence;
}

torus_status sim_first_finding(const torus_sim *sim, enum job job, struct finding *finding,
                               bool *any)
{
    const struct bytes *answers;
    TRY(sim_ask(sim, (struct question){.job = job}, &answers));
    size_t at = 0;
    *any = take_record(answers, &at, finding, sizeof *finding);
    for (struct finding own; take_record(answers, &at, &own, sizeof own);)
        if (comes_first(&own, finding))
            *finding = own;
    return TORUS_OK;
}

torus_status sim_next_take(const torus_sim *sim, int64_t *cycle)
{
    const struct bytes *answers;
    TRY(sim_ask(sim, (struct question){.job = JOB_NEXT_TAKE}, &answers));
    *cycle = NEVER;
    int64_t own;
    for (size_t at = 0; take_record(answers, &at, &own, sizeof own);)
        *cycle = MIN(*cycle, own);
    return TORUS_OK;
}

torus_status sim_audit(const torus_sim *sim, struct audit *audit)
{
    const struct bytes *answers;
    TRY(sim_ask(sim, (struct question){.job = JOB_AUDIT}, &answers));
    *audit = (struct audit){.tokens_are_home = true};
    struct audit own;
    for (size_t at = 0; take_record(answers, &at, &own, sizeof own);) {
        audit->packets += own.packets;
        audit->tokens_are_home &= own.tokens_are_home;
    }
    return TORUS_OK;
}

torus_status sim_gather_hottest(const torus_sim *sim, struct hottest *hottest)
{
    const struct bytes *answers;
    *hottest = sim->hottest;
    if (sim->finished || !has_link_counts(&sim->settings))
        return TORUS_OK;
    TRY(sim_ask(sim, (struct question){.job = JOB_HOTTEST}, &answers));
    struct hot_link link;
    for (size_t at = 0; take_record(answers, &at, &link, sizeof link);)
        hottest_add(hottest, link);
    return TORUS_OK;
}

torus_status sim_gather_rest(const torus_sim *sim, struct part_rest *rest)
{
    const struct bytes *answers;
    TRY(sim_ask(sim, (struct question){.job = JOB_REST}, &answers));
    *rest = (struct part_rest){.node = NO_NODE};
    struct part_rest own;
    for (size_t at = 0; take_record(answers, &at, &own, sizeof own);) {
        own.is_busy |= rest->is_busy;
        if (rest->node == NO_NODE)
            *rest = own;
        rest->is_busy = own.is_busy;
    }
    return TORUS_OK;
}
