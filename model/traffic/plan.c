#include "model/traffic/plan.h"

#include <math.h>
#include <sys/param.h>

#include "model/common/policy.h"
#include "model/traffic/pattern.h"

static void plan_sizes(struct plan *plan)
{
    int total = 0;
    for (int chunks = 1; chunks <= MAX_CHUNKS; chunks++) {
        if (plan->traffic->chunk_sizes >> (chunks - 1) & 1) {
            plan->sizes[plan->size_count++] = (uint8_t)chunks;
            total += chunks;
        }
    }
    plan->mean_chunks = (double)total / plan->size_count;
}

/* Kuczura (1973), on the interrupted Poisson process. */
struct bursts plan_bursts(const struct plan *plan, double load)
{
    const struct traffic_settings *traffic = plan->traffic;
    double mean_gap = load > 0 ? plan_mean_beats(plan) / load : INFINITY;
    if (traffic->burst_duty == 100 || isinf(mean_gap))
        return (struct bursts){1, mean_gap, mean_gap, 1};
    double duty = traffic->burst_duty / 100.0;
    double rate = 1 / (mean_gap * duty);
    double ending = 1.0 / traffic->burst_cycles;
    double starting = ending * duty / (1 - duty);
    double sum = rate + ending + starting;
    double fast = (sum + sqrt(sum * sum - 4 * rate * starting)) / 2;
    double slow = rate * starting / fast;
    return (struct bursts){(rate - slow) / (fast - slow), 1 / fast, 1 / slow,
                           1 + 2 * rate * ending / pow(ending + starting, 2)};
}

static void plan_loads(struct plan *plan)
{
    const struct traffic_settings *traffic = plan->traffic;
    const double loads[ROLES] = {traffic->load, traffic->background_load};
    for (int role = 0; role < ROLES; role++)
        plan->bursts[role] = plan_bursts(plan, loads[role]);
    double foreground = (double)pattern_foreground_nodes(plan->network, traffic) / plan->nodes;
    plan->mean_load = foreground * loads[FOREGROUND] + (1 - foreground) * loads[BACKGROUND];
}

struct plan plan_make(const struct network_settings *network,
                      const struct traffic_settings *traffic, const struct trace *trace,
                      const struct fault_map *fault_map)
{
    int nodes = geometry_nodes(&network->geometry);
    int ordinary_queues = MIN(policy_classes(network), network->hardware.inject_fifos);
    bool has_outboxes = traffic->pattern >= PATTERN_HALO;
    struct plan plan = {
        .network = network,
        .traffic = traffic,
        .trace = trace,
        .fault_map = fault_map,
        .nodes = nodes,
        .live_nodes = fault_map ? fault_map->live_count : nodes,
        .end = traffic_is_steady(traffic) ? traffic->warmup + traffic->cycles : NEVER,
        .hints = traffic->pattern == PATTERN_LINEFILL ? HINTS_PLUS : network->hints,
        .ordinary_queues = ordinary_queues,
        .queues = has_outboxes ? 0 : ordinary_queues + (traffic->priority_share > 0),
    };
    plan_sizes(&plan);
    plan_loads(&plan);
    return plan;
}

/* The heaviest flow has the most uneven bursts. */
void plan_take_flows(struct plan *plan, struct flow_table flows)
{
    double heaviest = 0;
    plan->flows = flows;
    plan->mean_load = 0;
    for (uint32_t at = 0; at < flows.count; at++) {
        plan->mean_load += flows.flows[at].load / plan->live_nodes;
        heaviest = fmax(heaviest, flows.flows[at].load);
    }
    plan->bursts[FOREGROUND] = plan_bursts(plan, heaviest);
}

static struct amount trace_offers(const struct plan *plan, int node, int64_t until)
{
    const struct trace *trace = plan->trace;
    struct amount amount = {0};
    for (uint32_t at = trace->first[node]; at < trace->first[node + 1]; at++) {
        const struct message *message = &trace->messages[at];
        if ((int64_t)message->cycle >= until)
            break;
        struct length length = message_length(&plan->network->hardware, message);
        if (fault_map_separates(plan->fault_map, node, message->destination)) {
            amount.unreachable += length_packets(length);
        } else {
            amount.packets += length_packets(length);
            amount.chunks += (double)length_chunks(length);
        }
    }
    return amount;
}

struct amount plan_finite_offers(const struct plan *plan, int node, int64_t until)
{
    const struct traffic_settings *traffic = plan->traffic;
    const struct fault_map *fault_map = plan->fault_map;
    struct amount amount = {0};
    if (until <= 0 || plan->schedule || fault_map_is_dead(fault_map, node))
        return amount;
    if (traffic->pattern == PATTERN_TRACE)
        return trace_offers(plan, node, until);
    if (traffic->pattern == PATTERN_ALLTOALL) {
        int component_size =
            fault_map ? fault_map->component_sizes[fault_map->sites[node].component] : plan->nodes;
        amount.packets = (int64_t)traffic->packets * (component_size - 1);
        amount.unreachable = (int64_t)traffic->packets * (plan->live_nodes - component_size);
    } else if (pattern_fixed_destination(plan->network, traffic, node) != NO_NODE) {
        amount.packets = traffic->packets;
    }
    amount.chunks = (double)amount.packets * plan->mean_chunks;
    return amount;
}

bool plan_visit_messages(const struct plan *plan, message_visitor *visit, void *user)
{
    const struct schedule *schedule = plan->schedule;
    const struct trace *trace = plan->traffic->pattern == PATTERN_TRACE ? plan->trace : NULL;
    for (int node = 0; trace && node < plan->nodes; node++)
        for (uint32_t at = trace->first[node]; at < trace->first[node + 1]; at++) {
            struct length length = message_length(&plan->network->hardware, &trace->messages[at]);
            visit(user, (struct volume){node, trace->messages[at].destination,
                                        (double)length_chunks(length),
                                        (double)length_packets(length), HINTS_AUTO});
        }
    for (uint32_t at = 0; schedule && at < schedule->step_count; at++) {
        const struct step *step = &schedule->steps[at];
        struct length length = schedule_length(schedule, at);
        if (step->kind == STEP_SEND)
            visit(user, (struct volume){schedule_node(schedule, step->rank),
                                        schedule_node(schedule, step->peer),
                                        (double)(step->times * length_chunks(length)),
                                        (double)(step->times * length_packets(length)), step->way});
    }
    for (uint32_t at = 0; at < plan->flows.count; at++) {
        const struct steady_flow *flow = &plan->flows.flows[at];
        double packets = flow->load / plan_mean_beats(plan);
        visit(user, (struct volume){flow->source, flow->destination, packets * plan->mean_chunks,
                                    packets, HINTS_AUTO});
    }
    return trace || schedule || plan->flows.count > 0;
}
