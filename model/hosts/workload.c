#include "model/hosts/workload.h"

#include <math.h>
#include <search.h>
#include <stdlib.h>
#include <sys/param.h>

#include "model/bounds/bound.h"
#include "model/common/settings.h"
#include "model/hosts/workload_state.h"
#include "util/fail.h"

/* Counting the load costs time, so it is left out where the load bound is sure to hold. */
static bool may_pass_load_bound(const struct workload *workload)
{
    enum { SURE_DEVIATIONS = 8 };
    const struct plan *plan = &workload->plan;
    if (isnan(workload->peak_rate) || workload->past->restarts > 0 || plan->flows.count > 0 ||
        plan->traffic->background_load > 0)
        return false;
    if (!is_steady(workload)) /* the bound of messages is that of their very packets */
        return plan->queues > 0 || plan->fault_map;
    double full_packets = plan->mean_load * plan->nodes * (double)plan->traffic->cycles /
                          hardware_full_beats(&plan->network->hardware);
    double chance = SURE_DEVIATIONS * sqrt(plan->bursts[FOREGROUND].dispersion / full_packets);
    return plan->fault_map || plan->mean_load * (1 + chance) > workload->peak_rate;
}

static torus_status allocate_hosts(struct workload *workload)
{
    const struct plan *plan = &workload->plan;
    size_t nodes = (size_t)MAX(workload->own.count, 1);
    ALLOCATE(workload->hosts, nodes);
    ALLOCATE(workload->heads, nodes * (size_t)plan->queues + plan->flows.count + 1);
    if (plan->traffic->receive_overhead > 0)
        ALLOCATE(workload->receivers, nodes);
    if (plan->traffic->pattern == PATTERN_HOTSPOT)
        ALLOCATE(workload->role_latency, ROLES);
    bool has_meter = may_pass_load_bound(workload);
    workload->relays = plan->fault_map ? relays_new(plan, workload->own) : NULL;
    workload->meter = has_meter ? load_meter_new(plan, workload->own) : NULL;
    return (plan->fault_map && !workload->relays) || (has_meter && !workload->meter)
               ? out_of_memory()
               : TORUS_OK;
}

static torus_status start_hosts(struct workload *workload, struct boundary *boundary)
{
    const struct plan *plan = &workload->plan;
    workload->boundary = boundary;
    workload->own = boundary->own;
    workload->window_start = is_steady(workload) ? plan->traffic->warmup : 0;
    workload->tally.longest_wait = workload->tally.slowest_latency = -1;
    TRY(allocate_hosts(workload));
    for (int node = boundary->own.first; span_has(boundary->own, node); node++) {
        host_of(workload, node)->corruption_turn = (unsigned)node;
        for (int queue = 0; queue < plan->queues; queue++)
            heads_of(workload, node)[queue] = offer_first(plan, node, queue);
        if (!is_steady(workload))
            workload->tally.packets.to_inject += plan_finite_offers(plan, node, NEVER).packets;
    }
    if (plan->queues == 0)
        TRY(posting_start(workload));
    checkpoint_restore(workload);
    return TORUS_OK;
}

static torus_status start_original(struct workload *workload, const struct settings *settings,
                                   int hosts)
{
    if (settings->traffic.pattern == PATTERN_TRACE)
        TRY(trace_load(settings->input.trace, settings, &workload->own_trace));
    TRY(fault_map_new(&settings->network, &workload->own_fault_map));
    workload->plan = plan_make(&settings->network, &settings->traffic, &workload->own_trace,
                               workload->own_fault_map);
    if (traffic_has_schedule(&settings->traffic)) {
        TRY(schedule_make(settings, workload->own_fault_map, &workload->own_schedule));
        workload->plan.schedule = &workload->own_schedule;
    }
    if (settings->traffic.pattern == PATTERN_FLOWS) {
        TRY(flow_table_load(settings, workload->own_fault_map, &workload->own_flows));
        plan_take_flows(&workload->plan, workload->own_flows);
    }
    TRY(bound_peak_rate(&workload->plan, &workload->peak_rate));
    if (traffic_is_collective(&settings->traffic))
        TRY(bound_collective_cycles(&workload->plan, &workload->collective_cycles));
    workload->job = &settings->job;
    workload->past = &workload->own_past;
    workload->own_past.first_live_nodes = workload->plan.live_nodes;
    workload->own_boundary = (struct boundary){{0, hosts}, workload->plan.nodes, .parts = 1};
    return start_hosts(workload, &workload->own_boundary);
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
    ALLOCATE(*workload, 1);
    return keep_if_started(start_original(*workload, settings, hosts), workload);
}

torus_status workload_new(const struct settings *settings, struct workload **workload)
{
    return new_original(settings, geometry_nodes(&settings->network.geometry), workload);
}

torus_status workload_new_totals(const struct settings *settings, struct workload **totals)
{
    return new_original(settings, 0, totals);
}

static torus_status new_copy(const struct workload *original, struct boundary *boundary,
                             enum recipient recipient, struct workload **copy)
{
    ALLOCATE(*copy, 1);
    (*copy)->peak_rate = original->peak_rate;
    (*copy)->collective_cycles = original->collective_cycles;
    (*copy)->plan = original->plan;
    (*copy)->job = original->job;
    (*copy)->past = original->past;
    (*copy)->recipient = recipient;
    return keep_if_started(start_hosts(*copy, boundary), copy);
}

torus_status workload_new_part(const struct workload *totals, struct boundary *boundary,
                               struct workload **part)
{
    return new_copy(totals, boundary, TO_MODEL_HOSTS, part);
}

torus_status workload_twin(const struct workload *original, struct workload **twin)
{
    return new_copy(original, original->boundary, TO_BENCH_HOSTS, twin);
}

void workload_free(struct workload *workload)
{
    if (!workload)
        return;
    player_free(workload->player);
    tdestroy(workload->partials, free);
    schedule_release(&workload->own_schedule);
    trace_free(&workload->own_trace);
    fault_map_free(workload->own_fault_map);
    relays_free(workload->relays);
    outboxes_free(workload->outboxes);
    load_meter_free(workload->meter);
    message_queue_release(&workload->message_queue);
    for (int at = 0; workload->event_queues && at < workload->own.count; at++)
        bytes_release(&workload->event_queues[at]);
    checkpoint_release(&workload->checkpoint);
    checkpoint_release(&workload->own_past.checkpoint);
    bytes_release(&workload->journal);
    bytes_release(&workload->own_past.journal);
    free(workload->own_past.runs_ended);
    free(workload->own_past.first_nodes);
    free(workload->event_queues);
    free(workload->own_flows.flows);
    free(workload->flow_tallies);
    free(workload->receivers);
    free(workload->role_latency);
    free(workload->heads);
    free(workload->hosts);
    free(workload);
}

struct boundary *workload_boundary(const struct workload *workload)
{
    return workload->boundary;
}

size_t workload_node_bytes(void)
{
    return sizeof(struct host) + sizeof(struct receiver) + MAX_INJECT_PORTS * sizeof(struct offer) +
           sizeof(uint32_t) + bound_node_bytes() + fault_map_node_bytes() + relays_node_bytes() +
           outboxes_node_bytes();
}

const struct fault_map *workload_fault_map(const struct workload *workload)
{
    return workload->plan.fault_map;
}

void workload_set_observer(struct workload *workload, const struct host_observer *host_observer)
{
    workload->host_observer = host_observer;
}

const struct histogram *workload_latencies(const struct workload *workload)
{
    return &workload->latency;
}
