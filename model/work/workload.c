#include "workload.h"

#include <stdlib.h>
#include <sys/param.h>

#include "address.h"
#include "bound.h"
#include "fail.h"
#include "random.h"
#include "spoil.h"
#include "state.h"

static torus_status allocate_hosts(struct workload *workload)
{
    const struct plan *plan = &workload->plan;
    bool has_parts = plan->settings->traffic.pattern == PATTERN_HOTSPOT;
    workload->hosts = calloc((size_t)plan->nodes, sizeof *workload->hosts);
    workload->heads = calloc((size_t)plan->nodes * (size_t)plan->queues, sizeof *workload->heads);
    workload->relays = plan->damage ? relays_new(plan) : NULL;
    workload->part_latency = has_parts ? calloc(PARTS, sizeof *workload->part_latency) : NULL;
    bool has_mail = settings_take_mail(plan->settings);
    workload->mail = has_mail ? mail_new(plan) : NULL;
    if (!workload->hosts || !workload->heads || (plan->damage && !workload->relays) ||
        (has_parts && !workload->part_latency) || (has_mail && !workload->mail))
        return out_of_memory();
    return TORUS_OK;
}

static torus_status start_hosts(struct workload *workload)
{
    const struct plan *plan = &workload->plan;
    workload->window_start = is_steady(workload) ? plan->settings->warmup : 0;
    workload->tally.longest_wait = -1;
    TRY(allocate_hosts(workload));
    for (int node = 0; node < plan->nodes; node++) {
        workload->hosts[node].spoil_turn = (unsigned)node;
        for (int queue = 0; queue < plan->queues; queue++)
            heads_of(workload, node)[queue] = offer_first(plan, node, queue);
        if (!is_steady(workload))
            workload->finite_packets += plan_finite_offers(plan, node, NEVER).packets;
    }
    return TORUS_OK;
}

static torus_status start_original(struct workload *workload, const struct settings *settings)
{
    if (settings->traffic.pattern == PATTERN_TRACE)
        TRY(trace_load(settings->trace, settings, &workload->own_trace));
    TRY(damage_new(settings, &workload->own_damage));
    workload->plan = plan_make(settings, &workload->own_trace, workload->own_damage);
    TRY(bound_peak_rate(&workload->plan, &workload->peak_rate));
    return start_hosts(workload);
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
    (*twin)->plan = original->plan;
    return keep_if_started(start_hosts(*twin), twin);
}

void workload_free(struct workload *workload)
{
    if (!workload)
        return;
    trace_free(&workload->own_trace);
    damage_free(workload->own_damage);
    relays_free(workload->relays);
    mail_free(workload->mail);
    free(workload->part_latency);
    free(workload->heads);
    free(workload->hosts);
    free(workload);
}

size_t workload_node_bytes(void)
{
    return sizeof(struct host) + MAX_INJECT_PORTS * sizeof(struct offer) + sizeof(uint32_t) +
           bound_node_bytes() + damage_node_bytes() + relays_node_bytes() + mail_node_bytes();
}

const struct damage *workload_damage(const struct workload *workload)
{
    return workload->plan.damage;
}

int64_t workload_held(const struct workload *workload)
{
    return workload->tally.held;
}

void workload_post(struct workload *workload, struct letter *letter)
{
    const struct message *message = &letter->message;
    workload->finite_packets += message_packets(message);
    workload->posted.packets += message_packets(message);
    workload->posted.chunks += (double)message_chunks(message);
    mail_post(workload->mail, letter, heads_of(workload, (int)message->source));
}

struct letter *workload_collect(struct workload *workload)
{
    return mail_collect(workload->mail);
}

static struct packet make_packet(const struct workload *workload, int node,
                                 const struct offer *offer, int64_t now)
{
    return (struct packet){
        .id = (uint64_t)node + (uint64_t)workload->plan.nodes * (uint64_t)offer->index,
        .offered = offer->cycle,
        .source = node,
        .sender = node,
        .destination = offer->destination,
        .measured = now >= workload->window_start,
        .header = offer->header,
    };
}

static int choose_fifo(uint8_t *next_fifo, unsigned usable)
{
    unsigned ahead = usable >> *next_fifo << *next_fifo;
    int fifo = __builtin_ctz(ahead ? ahead : usable);
    *next_fifo = (uint8_t)(fifo + 1);
    return fifo;
}

/* No two queues share a FIFO, so their order decides nothing. */
static struct offer *ready_head(const struct workload *workload, int node, int64_t now,
                                unsigned open)
{
    struct offer *heads = heads_of(workload, node);
    for (int queue = workload->plan.queues - 1; queue >= 0; queue--)
        if (heads[queue].cycle <= now && (open & heads[queue].fifos))
            return &heads[queue];
    return NULL;
}

bool workload_take(struct workload *workload, int node, int64_t now, unsigned open,
                   struct packet *packet, int *fifo)
{
    if (workload->tally.held > 0 && relays_take(workload->relays, node, now, open, packet, fifo)) {
        workload->tally.held--;
        return true;
    }
    struct offer *head = ready_head(workload, node, now, open);
    if (!head || now >= workload->plan.end)
        return false;

    struct host *host = &workload->hosts[node];
    *fifo = address_is_unordered(&workload->plan, &head->header)
                ? choose_fifo(&host->next_fifo[head->queue], open & head->fifos)
                : __builtin_ctz(head->fifos);
    *packet = make_packet(workload, node, head, now);
    if (head->malformed)
        spoil_header(workload->plan.settings, host->spoil_turn++, packet);
    host->has_injected = true;
    workload->tally.injected++;
    count_offer(workload, head, &workload->tally.taken);
    if (workload->mail)
        packet->payload = mail_take(workload->mail, node, head);
    else
        offer_advance(&workload->plan, node, head);
    return true;
}

int64_t workload_next_take(const struct workload *workload, int node, int64_t now, unsigned open)
{
    const struct offer *heads = heads_of(workload, node);
    int64_t first = NEVER;
    for (int queue = 0; queue < workload->plan.queues; queue++)
        if ((open & heads[queue].fifos) && heads[queue].cycle < first)
            first = heads[queue].cycle;
    if (MAX(first, now) >= workload->plan.end)
        first = NEVER;
    if (workload->tally.held > 0) {
        int64_t relayed = relays_first_ready(workload->relays, node, open);
        first = MIN(first, relayed);
    }
    return MAX(first, now);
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
