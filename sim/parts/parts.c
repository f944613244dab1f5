#include "sim/parts/parts.h"

#include "sim/parts/request.h"
#include "util/fail.h"

static torus_status ask(struct worker_pool *pool, enum request_kind kind, int64_t cycle,
                        const struct reply **reply)
{
    return worker_pool_ask(pool, (struct part_request){kind, .cycle = cycle}, reply);
}

static struct workload *totals_of(const struct worker_pool *pool)
{
    return worker_pool_first_part(pool)->setup->totals;
}

static torus_status advance(struct worker_pool *pool, struct part_request request,
                            struct part_state *state)
{
    const struct reply *reply;
    TRY(worker_pool_ask(pool, request, &reply));
    *state = reply->summary.state;
    *workload_counts(totals_of(pool)) = state->counts;
    return TORUS_OK;
}

torus_status parts_build(struct worker_pool *pool, struct part_state *state)
{
    return advance(pool, (struct part_request){.kind = REQUEST_BUILD}, state);
}

torus_status parts_run(struct worker_pool *pool, int64_t cycle, int64_t until,
                       struct part_state *state)
{
    return advance(pool, (struct part_request){REQUEST_RUN, .cycle = cycle, .until = until}, state);
}

torus_status parts_compare(struct worker_pool *pool, int64_t cycle, struct part_state *state)
{
    return advance(pool, (struct part_request){REQUEST_COMPARE, .cycle = cycle}, state);
}

torus_status parts_tick(struct worker_pool *pool, int64_t cycle, struct part_state *state)
{
    return advance(pool, (struct part_request){REQUEST_TICK, .cycle = cycle}, state);
}

torus_status parts_expect_progress(struct worker_pool *pool, int64_t cycle,
                                   struct part_state *state)
{
    TRY(advance(pool, (struct part_request){REQUEST_STATE, .cycle = cycle}, state));
    return advance(
        pool,
        (struct part_request){REQUEST_EXPECT_PROGRESS, .cycle = cycle, .until = state->last_life},
        state);
}

torus_status parts_expect_rest(struct worker_pool *pool, int64_t cycle, struct part_state *state)
{
    return advance(pool, (struct part_request){REQUEST_EXPECT_REST, .cycle = cycle}, state);
}

torus_status parts_next_injection(struct worker_pool *pool, int64_t cycle, int64_t *next)
{
    const struct reply *reply;
    TRY(ask(pool, REQUEST_NEXT_INJECTION, cycle, &reply));
    *next = reply->summary.next_injection;
    return TORUS_OK;
}

torus_status parts_audit(struct worker_pool *pool, int64_t cycle, struct audit *audit)
{
    const struct reply *reply;
    TRY(ask(pool, REQUEST_AUDIT, cycle, &reply));
    *audit = reply->summary.audit;
    return TORUS_OK;
}

torus_status parts_rest(struct worker_pool *pool, int64_t cycle, struct part_rest *rest)
{
    const struct reply *reply;
    TRY(ask(pool, REQUEST_REST, cycle, &reply));
    *rest = reply->summary.rest;
    return TORUS_OK;
}

torus_status parts_hottest(struct worker_pool *pool, int64_t cycle, struct hottest *hottest)
{
    const struct reply *reply;
    TRY(ask(pool, REQUEST_HOTTEST, cycle, &reply));
    *hottest = reply->summary.hottest;
    return TORUS_OK;
}

torus_status parts_violation(struct worker_pool *pool, int64_t cycle, struct first_finding *first)
{
    const struct reply *reply;
    TRY(ask(pool, REQUEST_VIOLATION, cycle, &reply));
    *first = reply->summary.first;
    return TORUS_OK;
}

torus_status parts_failed_link(struct worker_pool *pool, int64_t cycle, struct first_finding *first)
{
    const struct reply *reply;
    TRY(ask(pool, REQUEST_FAILED_LINK, cycle, &reply));
    *first = reply->summary.first;
    return TORUS_OK;
}

static torus_status sum_accounts(struct worker_pool *pool, enum request_kind kind, int64_t cycle,
                                 struct results *results)
{
    const struct reply *reply;
    TRY(ask(pool, kind, cycle, &reply));
    *results = workload_sum_accounts(totals_of(pool), &reply->list, cycle);
    return TORUS_OK;
}

torus_status parts_results(struct worker_pool *pool, int64_t cycle, struct results *results)
{
    return sum_accounts(pool, REQUEST_ACCOUNT, cycle, results);
}

torus_status parts_bench_results(struct worker_pool *pool, int64_t cycle, struct results *results)
{
    return sum_accounts(pool, REQUEST_BENCH_ACCOUNT, cycle, results);
}

torus_status parts_pins(struct worker_pool *pool, int64_t cycle, const struct output_pins **pins)
{
    const struct reply *reply;
    TRY(ask(pool, REQUEST_PINS, cycle, &reply));
    *pins = (const struct output_pins *)reply->list.data;
    return TORUS_OK;
}

torus_status parts_buffers(struct worker_pool *pool, int64_t cycle,
                           const struct held_buffer **buffers, size_t *count)
{
    const struct reply *reply;
    TRY(ask(pool, REQUEST_BUFFERS, cycle, &reply));
    *buffers = (const struct held_buffer *)reply->list.data;
    *count = reply->list.size / sizeof **buffers;
    return TORUS_OK;
}

torus_status parts_waiting_recvs(struct worker_pool *pool, int64_t cycle, uint32_t **steps,
                                 size_t *count)
{
    const struct reply *reply;
    TRY(ask(pool, REQUEST_WAITING_RECVS, cycle, &reply));
    *steps = (uint32_t *)reply->list.data;
    *count = reply->list.size / sizeof **steps;
    return TORUS_OK;
}

torus_status parts_describe_mismatch(struct worker_pool *pool, int64_t cycle, int node,
                                     struct label *signal, const char **text)
{
    const struct reply *reply;
    TRY(worker_pool_ask(pool, (struct part_request){REQUEST_MISMATCH, node, .cycle = cycle},
                        &reply));
    *signal = reply->summary.signal;
    *text = (const char *)reply->list.data;
    return TORUS_OK;
}

torus_status parts_describe_history(struct worker_pool *pool, int64_t cycle, int node,
                                    const char **text)
{
    const struct reply *reply;
    TRY(worker_pool_ask(pool, (struct part_request){REQUEST_HISTORY, node, .cycle = cycle},
                        &reply));
    *text = (const char *)reply->list.data;
    return TORUS_OK;
}

/* Runs are repeatable, so nothing is dumped until it is known where and when to look. */
torus_status parts_save_waveform(struct worker_pool *pool, int node, int64_t first, int64_t last,
                                 const char *path)
{
    const struct reply *reply;
    TRY(worker_pool_ask(pool, (struct part_request){REQUEST_REWIND, .node = node}, &reply));
    for (int64_t cycle = 0; cycle <= last; cycle++) {
        if (cycle == first)
            TRY(worker_pool_ask(
                pool, (struct part_request){REQUEST_START_WAVEFORM, node, .cycle = cycle}, &reply));
        TRY(ask(pool, REQUEST_COMPARE, cycle, &reply));
        TRY(ask(pool, REQUEST_TICK, cycle, &reply));
    }
    TRY(ask(pool, REQUEST_END_WAVEFORM, last + 1, &reply));
    return file_write(path, reply->list.data, reply->list.size);
}
