#include "sim/parts/worker_pool.h"

#include <omp.h>
#include <stdlib.h>
#include <sys/param.h>

#include "sim/parts/pace.h"
#include "sim/parts/request.h"
#include "util/fail.h"

/* The fewest nodes that are worth a thread, unless the count of threads is given. */
enum { THREAD_NODES_OF_VERILATOR = 32, THREAD_NODES_WITH_PINS = 256, THREAD_NODES_OF_MODEL = 1024 };

enum { FAILED = -1 }; /* in place of the next cycle */

/* One part's worker has cache lines to itself, since its thread writes all of it. */
struct worker {
    _Alignas(128) struct part part;
    struct bytes *incoming; /* from each worker of this rank */
    struct reply reply;
    double seconds;
};

struct worker_pool {
    const struct ranks *ranks;
    int first_part, worker_count;
    struct worker *workers;
    struct pace pace;
    struct bytes *to_ranks;
    struct bytes from_ranks; /* remote events for any of the workers */
    struct reply reply;
    struct bytes replies_of_ranks;
    char *trouble; /* why a rank that follows has no setup */
};

static int choose_threads(const struct setup *setup, int ranks)
{
    const struct settings *settings = setup->settings;
    int nodes = geometry_nodes(&settings->network.geometry) / ranks;
    if (traffic_takes_messages(&settings->traffic) || output_observes(&settings->output) ||
        output_has_waveform(&settings->output) || setup->is_shared || setup->is_job)
        return 1;
    if (settings->run.threads > 0)
        return MIN(settings->run.threads, nodes);
    int fewest = !shows_all_pins(settings)            ? THREAD_NODES_OF_MODEL
                 : has_rtl(settings) && !setup->lanes ? THREAD_NODES_OF_VERILATOR
                                                      : THREAD_NODES_WITH_PINS;
    int cores = ranks > 1 || omp_in_parallel() ? 1 : omp_get_max_threads();
    return MAX(1, MIN(cores, nodes / fewest));
}

static int rank_count(const struct worker_pool *pool)
{
    return pool->ranks ? pool->ranks->count : 1;
}

static void release_each(struct bytes *lists, int count)
{
    for (int at = 0; lists && at < count; at++)
        bytes_release(&lists[at]);
    free(lists);
}

static void release(struct worker_pool *pool)
{
    for (int at = 0; pool->workers && at < pool->worker_count; at++) {
        struct worker *worker = &pool->workers[at];
        part_release(&worker->part);
        release_each(worker->part.boundary.outgoing, worker->part.boundary.parts);
        release_each(worker->incoming, pool->worker_count);
        bytes_release(&worker->reply.list);
    }
    free(pool->workers);
    release_each(pool->to_ranks, rank_count(pool));
    bytes_release(&pool->from_ranks);
    bytes_release(&pool->reply.list);
    bytes_release(&pool->replies_of_ranks);
    free(pool->trouble);
    free(pool);
}

/* Two cache lines more, so that no other thread writes to the last. */
static struct bytes *new_lists(int count)
{
    return calloc(1, (size_t)count * sizeof(struct bytes) + _Alignof(struct worker));
}

static struct worker_pool *new_pool(const struct setup *setup, const struct ranks *ranks)
{
    struct worker_pool *pool = calloc(1, sizeof *pool);
    if (!pool)
        return NULL;
    pool->ranks = ranks;
    pool->worker_count = choose_threads(setup, rank_count(pool));
    pool->first_part = ranks ? ranks->rank * pool->worker_count : 0;
    pool->to_ranks = new_lists(rank_count(pool));
    pool->workers =
        aligned_alloc(_Alignof(struct worker), (size_t)pool->worker_count * sizeof(struct worker));
    bool complete = pool->to_ranks && pool->workers;
    int nodes = geometry_nodes(&setup->settings->network.geometry);
    int parts = rank_count(pool) * pool->worker_count;
    for (int at = 0; pool->workers && at < pool->worker_count; at++) {
        struct boundary boundary = {span_of_part(nodes, parts, pool->first_part + at), nodes, parts,
                                    new_lists(parts)};
        pool->workers[at] = (struct worker){.part = {.boundary = boundary, .setup = setup},
                                            .incoming = new_lists(pool->worker_count)};
        complete = complete && boundary.outgoing && pool->workers[at].incoming;
    }
    if (complete)
        return pool;
    release(pool);
    return NULL;
}

torus_status worker_pool_new(const struct setup *setup, const struct ranks *ranks,
                             struct worker_pool **pool)
{
    *pool = new_pool(setup, ranks);
    if (!*pool)
        return out_of_memory();
    if (ranks) {
        struct settings settings = *setup->settings;
        ranks->broadcast(&(struct order){.kind = ORDER_SIMULATE}, sizeof(struct order));
        ranks->broadcast(&settings, sizeof settings);
    }
    return TORUS_OK;
}

void worker_pool_free(struct worker_pool *pool)
{
    if (!pool)
        return;
    if (pool->ranks)
        pool->ranks->broadcast(&(struct part_request){.kind = REQUEST_LEAVE},
                               sizeof(struct part_request));
    release(pool);
}

struct part *worker_pool_first_part(const struct worker_pool *pool)
{
    return &pool->workers[0].part;
}

static void take_events(struct part *part, const struct bytes *events)
{
    for (size_t at = 0; at < events->size;) {
        const struct remote_event *remote = (const struct remote_event *)(events->data + at);
        if (span_has(part->boundary.own, remote->node))
            part_take_event(part, remote);
        at += remote->size;
    }
}

static bool has_lost_bytes(const struct worker *worker)
{
    for (int part = 0; part < worker->part.boundary.parts; part++)
        if (worker->part.boundary.outgoing[part].incomplete)
            return true;
    return worker->reply.list.incomplete;
}

static void serve(const struct worker_pool *pool, struct worker *worker,
                  const struct part_request *request)
{
    for (int from = 0; from < pool->worker_count; from++) {
        take_events(&worker->part, &worker->incoming[from]);
        worker->incoming[from].size = 0;
    }
    take_events(&worker->part, &pool->from_ranks);
    struct reply *reply = &worker->reply;
    reply->list.size = 0;
    torus_status status = pool->trouble
                              ? failure(TORUS_SYSTEM, "rank %d: %s",
                                        pool->first_part / pool->worker_count, pool->trouble)
                              : request_serve(&worker->part, request, reply);
    reply->summary.status = status == TORUS_OK && has_lost_bytes(worker) ? out_of_memory() : status;
    if (reply->summary.status == TORUS_OK)
        return;
    reply->list.size = 0;
    bytes_add(&reply->list, torus_last_error(), strlen(torus_last_error()) + 1);
}

static void serve_all(struct worker_pool *pool, const struct part_request *request)
{
    double began = pool->worker_count > 1 ? clock_seconds(CLOCK_MONOTONIC) : 0;
    if (pool->worker_count == 1 || began < pool->pace.resting_until) {
        for (int at = 0; at < pool->worker_count; at++)
            serve(pool, &pool->workers[at], request);
        return;
    }
#pragma omp parallel for num_threads(pool->worker_count) schedule(static)
    for (int at = 0; at < pool->worker_count; at++) {
        double before = clock_seconds(CLOCK_THREAD_CPUTIME_ID);
        serve(pool, &pool->workers[at], request);
        pool->workers[at].seconds = clock_seconds(CLOCK_THREAD_CPUTIME_ID) - before;
    }
    double work = 0;
    for (int at = 0; at < pool->worker_count; at++)
        work += pool->workers[at].seconds;
    if (request->kind != REQUEST_BUILD)
        pace_observe(&pool->pace, began, clock_seconds(CLOCK_MONOTONIC), work);
}

/* Gives whether the worker had any. Within a rank, it gets empty lists in their place. */
static bool hand_over_events(struct worker_pool *pool, int from)
{
    struct boundary *boundary = &pool->workers[from].part.boundary;
    bool any = false;
    for (int part = 0; part < boundary->parts; part++) {
        struct bytes events = boundary->outgoing[part];
        if (events.size == 0)
            continue;
        any = true;
        if (span_has((struct span){pool->first_part, pool->worker_count}, part)) {
            struct bytes *incoming = &pool->workers[part - pool->first_part].incoming[from];
            boundary->outgoing[part] = *incoming;
            *incoming = events;
        } else {
            bytes_add(&pool->to_ranks[part / pool->worker_count], events.data, events.size);
            boundary->outgoing[part].size = 0;
        }
    }
    return any;
}

/* Gives the next cycle in which any part has work, or FAILED. */
static int64_t exchange_events(struct worker_pool *pool, int64_t cycle)
{
    int64_t next = NEVER;
    for (int at = 0; at < pool->worker_count; at++) {
        const struct worker *worker = &pool->workers[at];
        bool sent = hand_over_events(pool, at);
        next = MIN(next, worker->reply.summary.status != TORUS_OK ? FAILED
                         : sent                                   ? cycle + 1
                                                                  : worker->part.next_cycle);
    }
    pool->from_ranks.size = 0;
    return pool->ranks ? pool->ranks->exchange(pool->to_ranks, &pool->from_ranks, next) : next;
}

/* The first failure takes the place of all replies. */
static void add_reply(enum request_kind kind, struct reply *sum, bool is_first,
                      const struct summary *summary, const void *list, size_t size)
{
    if (!is_first && sum->summary.status != TORUS_OK)
        return;
    if (is_first || summary->status != TORUS_OK) {
        sum->summary = *summary;
        sum->list.size = 0;
    } else {
        request_merge(kind, &sum->summary, summary);
    }
    bytes_add(&sum->list, list, size);
}

/* Only here is a reply turned into bytes: its summary, the size of its list, and that list. */
static void gather_ranks(struct worker_pool *pool, enum request_kind kind)
{
    struct reply *sum = &pool->reply;
    bytes_add(&pool->to_ranks[0], &sum->summary, sizeof sum->summary);
    bytes_add(&pool->to_ranks[0], &sum->list.size, sizeof sum->list.size);
    bytes_add(&pool->to_ranks[0], sum->list.data, sum->list.size);
    struct bytes *all = &pool->replies_of_ranks;
    all->size = 0;
    pool->ranks->exchange(pool->to_ranks, all, 0);
    for (size_t at = 0; at < all->size;) {
        struct summary summary;
        size_t size;
        memcpy(&summary, all->data + at, sizeof summary);
        memcpy(&size, all->data + at + sizeof summary, sizeof size);
        add_reply(kind, sum, at == 0, &summary, all->data + at + sizeof summary + sizeof size,
                  size);
        at += sizeof summary + sizeof size + size;
    }
}

static void work(struct worker_pool *pool, struct part_request request)
{
    do {
        serve_all(pool, &request);
        request.cycle = exchange_events(pool, request.cycle);
    } while (request.kind == REQUEST_RUN && request.cycle != FAILED &&
             request.cycle < request.until);
    for (int at = 0; at < pool->worker_count; at++) {
        const struct reply *own = &pool->workers[at].reply;
        add_reply(request.kind, &pool->reply, at == 0, &own->summary, own->list.data,
                  own->list.size);
    }
    if (pool->ranks && pool->reply.list.incomplete)
        pool->ranks->run_out_of_memory();
    if (pool->ranks)
        gather_ranks(pool, request.kind);
}

torus_status worker_pool_ask(struct worker_pool *pool, struct part_request request,
                             const struct reply **reply)
{
    if (pool->ranks)
        pool->ranks->broadcast(&request, sizeof request);
    work(pool, request);
    *reply = &pool->reply;
    torus_status status = pool->reply.summary.status;
    if (pool->reply.list.incomplete || (status != TORUS_OK && pool->reply.list.size == 0))
        return out_of_memory();
    return status == TORUS_OK ? TORUS_OK
                              : failure(status, "%s", (const char *)pool->reply.list.data);
}

void worker_pool_follow(const struct ranks *ranks)
{
    struct settings settings;
    struct setup setup;
    ranks->broadcast(&settings, sizeof settings);
    bool has_setup = setup_init(&setup, &settings, NULL, NULL) == TORUS_OK;
    struct worker_pool *pool = new_pool(&setup, ranks);
    if (pool && !has_setup)
        pool->trouble = strdup(torus_last_error());
    if (!pool || (!has_setup && !pool->trouble))
        ranks->run_out_of_memory();
    for (struct part_request request; pool;) {
        ranks->broadcast(&request, sizeof request);
        if (request.kind == REQUEST_LEAVE) {
            release(pool);
            break;
        }
        work(pool, request);
    }
    setup_release(&setup);
}
