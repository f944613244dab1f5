/* The sources of a table's flows, and each flow's figures. */
#include <math.h>
#include <sys/param.h>

#include "model/hosts/workload_state.h"
#include "util/fail.h"

static void plan_next_packet(struct workload *workload, uint32_t flow)
{
    struct offer *head = &workload->heads[flow];
    struct bytes *queue = event_queue_of(workload, workload->plan.flows.flows[flow].source);
    offer_advance_flow(&workload->plan, flow, head);
    if (head->cycle != NEVER)
        event_queue_add(queue, (struct item){head->cycle, .step = flow});
    workload->tally.packets.memory_failures += queue->incomplete;
}

torus_status flows_start(struct workload *workload)
{
    const struct flow_table *table = &workload->plan.flows;
    ALLOCATE(workload->flow_tallies, table->count);
    for (uint32_t flow = 0; flow < table->count; flow++)
        if (span_has(workload->own, table->flows[flow].source)) {
            workload->heads[flow].index = -1;
            plan_next_packet(workload, flow);
        }
    return TORUS_OK;
}

void flows_advance(struct workload *workload, int node, int64_t now)
{
    for (struct bytes *queue = event_queue_of(workload, node); event_queue_next(queue) <= now;)
        post_message(workload, node, event_queue_take(queue).step);
}

struct send flow_send(const struct workload *workload, uint32_t flow)
{
    const struct offer *head = &workload->heads[flow];
    int bytes = payload_bytes(head->header.chunks);
    return (struct send){
        head->cycle, {bytes, bytes}, .destination = workload->plan.flows.flows[flow].destination};
}

static void count_flows_offer(const struct workload *workload, const struct offer *offer,
                              struct flow_tally *tally)
{
    enum phase phase = phase_of(workload, offer->cycle);
    tally->offered[phase]++;
    tally->offered_chunks += phase == WINDOW ? offer->header.chunks : 0;
}

void flow_take(struct workload *workload, uint32_t flow)
{
    count_flows_offer(workload, &workload->heads[flow], &workload->flow_tallies[flow]);
    plan_next_packet(workload, flow);
}

void flow_count_delivery(struct workload *workload, const struct packet *packet, int64_t cycle)
{
    struct flow_tally *tally = &workload->flow_tallies[packet->envelope.message];
    tally->delivered[phase_of(workload, cycle)]++;
    tally->delivered_chunks += phase_of(workload, cycle) == WINDOW ? packet->header.chunks : 0;
    if (!packet->measured)
        return;
    tally->measured++;
    tally->latency += (uint64_t)(cycle - packet->offered);
    tally->longest_latency = MAX(tally->longest_latency, cycle - packet->offered);
}

struct flow_tally flow_tally_of(const struct workload *workload, uint32_t flow, int64_t now,
                                struct offer_counts *offers, int64_t *unsent)
{
    struct flow_tally tally = workload->flow_tallies[flow];
    if (!span_has(workload->own, workload->plan.flows.flows[flow].source))
        return tally;
    for (struct offer offer = workload->heads[flow]; offer.cycle < now;
         offer_advance_flow(&workload->plan, flow, &offer)) {
        count_flows_offer(workload, &offer, &tally);
        count_offer(workload, &offer, offers);
        ++*unsent;
    }
    return tally;
}

bool workload_flow(const struct workload *workload, uint32_t flow, int64_t cycles,
                   struct flow_results *results)
{
    const struct plan *plan = &workload->plan;
    if (flow >= plan->flows.count)
        return false;
    struct flow_tally tally =
        flow_tally_of(workload, flow, cycles, &(struct offer_counts){0}, &(int64_t){0});
    int64_t window = MIN(cycles, plan->end) - workload->window_start;
    double chunk_rate =
        window > 0 ? hardware_beats(&plan->network->hardware, 1) / (double)window : NAN;
    *results = (struct flow_results){
        .row = &plan->flows.flows[flow],
        .saturated = flow_falls_behind(plan, flow, &tally),
        .offered = (double)tally.offered_chunks * chunk_rate,
        .accepted = (double)tally.delivered_chunks * chunk_rate,
        .packets_measured = tally.measured,
        .latency_mean = (double)tally.latency / (double)tally.measured,
        .latency_max = tally.measured > 0 ? (double)tally.longest_latency : NAN,
    };
    return true;
}
