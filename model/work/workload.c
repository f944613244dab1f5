#include "workload.h"

#include <stdlib.h>

#include "bound.h"
#include "fail.h"
#include "random.h"
#include "spoil.h"
#include "state.h"

/* Deterministic packets for one destination keep to one FIFO, and so stay in order (SPEC R5). */
static uint16_t fifos_for(const struct settings *settings, const struct offer *offer)
{
    int ordinary = settings->hardware.inject_fifos;
    if (offer->priority)
        return (uint16_t)(1U << ordinary);
    if (offer->dynamic)
        return (uint16_t)((1U << ordinary) - 1);
    return (uint16_t)(1U << random_below((uint32_t)offer->destination * 0x9e3779b1U, ordinary));
}

static torus_status start_hosts(struct workload *workload, const struct settings *settings,
                                const struct trace *trace)
{
    struct plan *plan = &workload->plan;
    *plan = plan_make(settings, trace);
    workload->window_start = settings_are_steady(settings) ? settings->warmup : 0;
    workload->tally.longest_wait = -1;
    workload->hosts = calloc((size_t)plan->nodes, sizeof *workload->hosts);
    if (!workload->hosts)
        return out_of_memory();
    for (int node = 0; node < plan->nodes; node++) {
        struct host *host = &workload->hosts[node];
        host->spoil_turn = (unsigned)node;
        for (int queue = 0; queue < QUEUES; queue++) {
            host->head[queue] = offer_first(plan, node, queue == PRIORITY);
            host->fifos[queue] = fifos_for(settings, &host->head[queue]);
        }
        if (!settings_are_steady(settings))
            workload->finite_packets += plan_finite_offers(plan, node, NEVER).packets;
    }
    return TORUS_OK;
}

static torus_status start_original(struct workload *workload, const struct settings *settings)
{
    if (settings->traffic.pattern == PATTERN_TRACE)
        TRY(trace_load(settings->trace, &settings->geometry, &workload->own_trace));
    TRY(bound_peak_rate(settings, &workload->own_trace, &workload->peak_rate));
    return start_hosts(workload, settings, &workload->own_trace);
}

static torus_status keep_if_started(torus_status status, struct workload **workload)
{
    if (status != TORUS_OK) {
        workload_free(*workload);
        *workload = NULL;
    }
    return status;
}

torus_status workload_new(const struct settings *settings, struct workload **workload)
{
    *workload = calloc(1, sizeof **workload);
    if (!*workload)
        return out_of_memory();
    return keep_if_started(start_original(*workload, settings), workload);
}

torus_status workload_twin(const struct workload *original, struct workload **twin)
{
    *twin = calloc(1, sizeof **twin);
    if (!*twin)
        return out_of_memory();
    (*twin)->peak_rate = original->peak_rate;
    return keep_if_started(start_hosts(*twin, original->plan.settings, original->plan.trace), twin);
}

void workload_free(struct workload *workload)
{
    if (!workload)
        return;
    trace_free(&workload->own_trace);
    free(workload->hosts);
    free(workload);
}

size_t workload_node_bytes(void)
{
    return sizeof(struct host) + sizeof(uint32_t) + bound_node_bytes();
}

static struct packet make_packet(const struct workload *workload, int node,
                                 const struct offer *offer, int64_t now)
{
    const struct settings *settings = workload->plan.settings;
    const struct geometry *geometry = &settings->geometry;
    struct place to = geometry_place(geometry, offer->destination);
    unsigned hints = 0;
    if (settings->hints != HINTS_AUTO)
        hints = geometry_hints(geometry, geometry_place(geometry, node), to, settings->hints);
    return (struct packet){
        .id = (uint64_t)node + (uint64_t)workload->plan.nodes * (uint64_t)offer->index,
        .offered = offer->cycle,
        .source = node,
        .sender = node,
        .destination = offer->destination,
        .measured = now >= workload->window_start,
        .header = {.destination = {(uint8_t)to.at[0], (uint8_t)to.at[1], (uint8_t)to.at[2]},
                   .hints = (uint8_t)hints,
                   .chunks = offer->chunks,
                   .vc = offer->priority ? PRIORITY_VC : ESCAPE_VC,
                   .dynamic = offer->dynamic},
    };
}

static int choose_fifo(struct host *host, const struct offer *offer, unsigned usable)
{
    if (!offer->dynamic)
        return __builtin_ctz(usable);
    unsigned ahead = usable >> host->next_fifo << host->next_fifo;
    int fifo = __builtin_ctz(ahead ? ahead : usable);
    host->next_fifo = (uint8_t)(fifo + 1);
    return fifo;
}

bool workload_take(struct workload *workload, int node, int64_t now, unsigned open,
                   struct packet *packet, int *fifo)
{
    struct host *host = &workload->hosts[node];
    int queue =
        host->head[PRIORITY].cycle <= now && (open & host->fifos[PRIORITY]) ? PRIORITY : ORDINARY;
    struct offer *head = &host->head[queue];
    unsigned usable = open & host->fifos[queue];
    if (head->cycle > now || !usable || now >= workload->plan.end)
        return false;

    *fifo = choose_fifo(host, head, usable);
    *packet = make_packet(workload, node, head, now);
    if (head->malformed)
        spoil_header(workload->plan.settings, host->spoil_turn++, packet);
    host->has_injected = true;
    workload->tally.injected++;
    count_offer(workload, head, &workload->tally.taken);

    offer_advance(&workload->plan, node, head);
    host->fifos[queue] = fifos_for(workload->plan.settings, head);
    return true;
}

int64_t workload_next_take(const struct workload *workload, int node, int64_t now, unsigned open)
{
    const struct host *host = &workload->hosts[node];
    int64_t first = NEVER;
    for (int queue = 0; queue < QUEUES; queue++)
        if ((open & host->fifos[queue]) && host->head[queue].cycle < first)
            first = host->head[queue].cycle;
    if (first < now)
        first = now;
    return first < workload->plan.end ? first : NEVER;
}

static bool on_duty(const struct settings *settings, int duty, int stream, int node, int64_t cycle)
{
    return duty == 100 ||
           random_percent(random_draw(settings->seed, stream, node, (uint64_t)cycle).word[0], duty);
}

bool workload_sends(const struct workload *workload, int node, int fifo, int64_t cycle)
{
    const struct settings *settings = workload->plan.settings;
    return on_duty(settings, settings->sender_duty, STREAM_SENDER + fifo, node, cycle);
}

bool workload_receives(const struct workload *workload, int node, int fifo, int64_t cycle)
{
    const struct settings *settings = workload->plan.settings;
    return on_duty(settings, settings->receiver_duty, STREAM_RECEIVER + fifo, node, cycle);
}
