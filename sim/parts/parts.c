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

static torus_status summarize(struct worker_pool *pool, struct part_request request,
                              struct summary *summary)
{
    const struct reply *reply;
    TRY(worker_pool_ask(pool, request, &reply));
    *summary = reply->summary;
    if (gives_state(request.kind))
        *workload_counts(totals_of(pool)) = summary->state.counts;
    return TORUS_OK;
}

torus_status parts_ask(struct worker_pool *pool, enum request_kind kind, int64_t cycle,
                       struct summary *summary)
{
    return summarize(pool, (struct part_request){kind, .cycle = cycle}, summary);
}

torus_status parts_run(struct worker_pool *pool, int64_t cycle, int64_t until)
{
    struct part_request request = {REQUEST_RUN, .cycle = cycle, .until = until};
    return summarize(pool, request, &(struct summary){0});
}

torus_status parts_expect_progress(struct worker_pool *pool, int64_t cycle, struct summary *summary)
{
    TRY(parts_ask(pool, REQUEST_STATE, cycle, summary));
    struct part_request request = {REQUEST_EXPECT_PROGRESS, .cycle = cycle,
                                   .until = summary->state.last_life};
    return summarize(pool, request, summary);
}

torus_status parts_results(struct worker_pool *pool, enum request_kind kind, int64_t cycle,
                           struct results *results)
{
    const struct reply *reply;
    TRY(ask(pool, kind, cycle, &reply));
    *results = workload_sum_accounts(totals_of(pool), &reply->list, cycle);
    return TORUS_OK;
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

torus_status parts_waiting_recvs(struct worker_pool *pool, int64_t cycle, struct bytes *steps)
{
    const struct reply *reply;
    TRY(ask(pool, REQUEST_WAITING_RECVS, cycle, &reply));
    bytes_add(steps, reply->list.data, reply->list.size);
    return TORUS_OK;
}

torus_status parts_describe(struct worker_pool *pool, enum request_kind kind, int64_t cycle,
                            int node, struct label *signal, const char **text)
{
    const struct reply *reply;
    TRY(worker_pool_ask(pool, (struct part_request){kind, node, .cycle = cycle}, &reply));
    *signal = reply->summary.signal;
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
