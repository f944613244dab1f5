#include "workload.h"

#include <search.h>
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
    bool has_roles = plan->settings->traffic.pattern == PATTERN_HOTSPOT;
    size_t nodes = (size_t)MAX(workload->own.count, 1);
    workload->hosts = calloc(nodes, sizeof *workload->hosts);
    workload->heads = calloc(nodes * (size_t)plan->queues, sizeof *workload->heads);
    workload->relays = plan->damage ? relays_new(plan, workload->own) : NULL;
    workload->role_latency = has_roles ? calloc(ROLES, sizeof *workload->role_latency) : NULL;
    bool has_mail = settings_take_mail(plan->settings);
    workload->mail = has_mail ? mail_new(plan) : NULL;
    if (!workload->hosts || !workload->heads || (plan->damage && !workload->relays) ||
        (has_roles && !workload->role_latency) || (has_mail && !workload->mail))
        return out_of_memory();
    return TORUS_OK;
}

static torus_status start_hosts(struct workload *workload, struct border *border)
{
    const struct plan *plan = &workload->plan;
    workload->border = border;
    workload->own = border->own;
    workload->window_start = is_steady(workload) ? plan->settings->warmup : 0;
    workload->tally.longest_wait = workload->tally.slowest_latency = -1;
    TRY(allocate_hosts(workload));
    for (int node = border->own.first; span_has(border->own, node); node++) {
        host_of(workload, node)->spoil_turn = (unsigned)node;
        for (int queue = 0; queue < plan->queues; queue++)
            heads_of(workload, node)[queue] = offer_first(plan, node, queue);
        if (!is_steady(workload))
            workload->tally.packets.to_inject += plan_finite_offers(plan, node, NEVER).packets;
    }
    return plan->schedule ? player_start(workload) : TORUS_OK;
}

static torus_status start_original(struct workload *workload, const struct settings *settings,
                                   int hosts)
{
    if (settings->traffic.pattern == PATTERN_TRACE)
        TRY(trace_load(settings->trace, settings, &workload->own_trace));
    TRY(damage_new(settings, &workload->own_damage));
    workload->plan = plan_make(settings, &workload->own_trace, workload->own_damage);
    if (settings_have_schedule(settings)) {
        TRY(schedule_make(settings, workload->own_damage, &workload->own_schedule));
        workload->plan.schedule = &workload->own_schedule;
    }
    TRY(bound_peak_rate(&workload->plan, &workload->peak_rate));
    workload->own_border = (struct border){{0, hosts}, workload->plan.nodes, .parts = 1};
    return start_hosts(workload, &workload->own_border);
}

static torus_status keep_if_started(torus_status status, struct workload **workload)
{
    if (status != TORUS_OK) {
        workload_free(*workload);
        *workload = NULL;
    }
    return status;
}

static torus_status new_original(const struct settings *settings, int hosts,
                                 struct workload **workload)
{
    *workload = calloc(1, sizeof **workload);
    if (!*workload)
        return out_of_memory();
    return keep_if_started(start_original(*workload, settings, hosts), workload);
}

torus_status workload_new(const struct settings *settings, struct workload **workload)
{
    return new_original(settings, geometry_nodes(&settings->geometry), workload);
}

torus_status workload_new_totals(const struct settings *settings, struct workload **totals)
{
    return new_original(settings, 0, totals);
}

static torus_status new_copy(const struct workload *original, struct border *border,
                             enum recipient recipient, struct workload **copy)
{
    *copy = calloc(1, sizeof **copy);
    if (!*copy)
        return out_of_memory();
    (*copy)->peak_rate = original->peak_rate;
    (*copy)->plan = original->plan;
    (*copy)->recipient = recipient;
    return keep_if_started(start_hosts(*copy, border), copy);
}

torus_status workload_new_part(const struct workload *totals, struct border *border,
                               struct workload **part)
{
    return new_copy(totals, border, TO_MODEL_HOSTS, part);
}

torus_status workload_twin(const struct workload *original, struct workload **twin)
{
    return new_copy(original, original->border, TO_BENCH_HOSTS, twin);
}

void workload_free(struct workload *workload)
{
    if (!workload)
        return;
    player_free(workload->player);
    tdestroy(workload->partials, free);
    schedule_release(&workload->own_schedule);
    trace_free(&workload->own_trace);
    damage_free(workload->own_damage);
    relays_free(workload->relays);
    mail_free(workload->mail);
    free(workload->role_latency);
    free(workload->heads);
    free(workload->hosts);
    free(workload);
}

struct border *workload_border(const struct workload *workload)
{
    return workload->border;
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

void workload_set_witness(struct workload *workload, const struct witness *witness)
{
    workload->witness = witness;
}

const struct histogram *workload_latencies(const struct workload *workload)
{
    return &workload->latency;
}

int64_t workload_held(const struct workload *workload)
{
    return workload->tally.packets.held;
}

void workload_post(struct workload *workload, struct letter *letter)
{
    const struct message *message = &letter->message;
    count_posted(workload, message_length(message));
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

/* And tells the packet what it is part of. */
static void move_on(struct workload *workload, int node, int64_t now, struct offer *head,
                    struct packet *packet)
{
    const struct settings *settings = workload->plan.settings;
    if (workload->mail) {
        packet->payload = mail_take(workload->mail, node, head);
    } else if (workload->player) {
        packet->envelope = player_take(workload, node, head, now);
        packet->has_envelope = true;
    } else {
        packet->has_envelope = settings_have_messages(settings);
        if (packet->has_envelope)
            packet->envelope.message = offer_trace_message(&workload->plan, node, head);
        offer_advance(&workload->plan, node, head);
    }
}

bool workload_take(struct workload *workload, int node, int64_t now, unsigned open,
                   struct packet *packet, int *fifo)
{
    struct packet_counts *counts = &workload->tally.packets;
    if (workload->player)
        player_advance(workload, node, now);
    if (counts->held > 0 && relays_take(workload->relays, node, now, open, packet, fifo)) {
        counts->held--;
        return true;
    }
    struct offer *head = ready_head(workload, node, now, open);
    if (!head || now >= workload->plan.end)
        return false;

    struct host *host = host_of(workload, node);
    *fifo = address_is_unordered(&workload->plan, &head->header)
                ? choose_fifo(&host->next_fifo[head->queue], open & head->fifos)
                : __builtin_ctz(head->fifos);
    *packet = make_packet(workload, node, head, now);
    if (head->malformed)
        spoil_header(workload->plan.settings, host->spoil_turn++, packet);
    host->has_injected = true;
    counts->injected++;
    count_offer(workload, head, &workload->tally.taken);
    move_on(workload, node, now, head, packet);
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
    if (workload->tally.packets.held > 0) {
        int64_t relayed = relays_first_ready(workload->relays, node, open);
        first = MIN(first, relayed);
    }
    if (workload->player) {
        int64_t due = player_next_due(workload, node);
        first = MIN(first, due);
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
