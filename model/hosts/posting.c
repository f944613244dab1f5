/* Hands the messages of a trace, a schedule, flows or a program to the outboxes, and takes them out
 * again packet by packet. */
#include "model/hosts/workload_state.h"
#include "util/fail.h"

static struct send send_of_message(const struct plan *plan, const struct message *message)
{
    return (struct send){(int64_t)message->cycle, message_length(&plan->network->hardware, message),
                         .destination = (int32_t)message->destination};
}

static struct send find_send(const void *user, int node, uint32_t id)
{
    const struct workload *workload = user;
    const struct plan *plan = &workload->plan;
    if (workload->player)
        return player_send(workload, id);
    if (workload->flow_tallies)
        return flow_send(workload, id);
    if (traffic_takes_messages(workload->plan.traffic))
        return send_of_message(plan, &message_queue_find(&workload->message_queue, id)->message);
    struct send send = send_of_message(plan, &plan->trace->messages[id]);
    if (workload->past->restarts > 0)
        send.packets_sent =
            assembly_packets_arrived(workload, (struct envelope){trace_id(plan->trace, id), 0});
    if (plan->traffic->deposit_share > 0)
        send.deposit = offer_draw_deposit(plan->network, plan->traffic, node,
                                          id - plan->trace->first[node], &send.destination);
    return send;
}

torus_status posting_start(struct workload *workload)
{
    const struct plan *plan = &workload->plan;
    workload->outboxes =
        outboxes_new(plan, workload->own, (struct send_lookup){workload, find_send});
    if (!workload->outboxes)
        return out_of_memory();
    if (!plan->schedule && plan->flows.count == 0)
        return TORUS_OK;
    ALLOCATE(workload->event_queues, workload->own.count + 1);
    return plan->schedule ? player_start(workload) : flows_start(workload);
}

void workload_post(struct workload *workload, struct posted_message *posted)
{
    if (message_queue_post(&workload->message_queue, posted)) {
        count_posted(workload, message_length(&workload->plan.network->hardware, &posted->message));
        post_message(workload, (int)posted->message.source, posted->id);
    } else {
        workload->tally.packets.memory_failures++;
    }
}

struct posted_message *workload_collect(struct workload *workload)
{
    return message_queue_collect(&workload->message_queue);
}

static uint32_t next_row(const struct workload *workload, int node)
{
    return workload->plan.trace->first[node] + host_of(workload, node)->rows_read;
}

int64_t posting_next_due(const struct workload *workload, int node)
{
    const struct trace *trace = workload->plan.trace;
    if (workload->event_queues)
        return event_queue_next(event_queue_of(workload, node));
    if (traffic_takes_messages(workload->plan.traffic) ||
        next_row(workload, node) == trace->first[node + 1])
        return NEVER;
    return (int64_t)trace->messages[next_row(workload, node)].cycle;
}

void posting_advance(struct workload *workload, int node, int64_t now)
{
    const struct plan *plan = &workload->plan;
    if (workload->event_queues) {
        (workload->player ? player_advance : flows_advance)(workload, node, now);
        return;
    }
    for (; posting_next_due(workload, node) <= now; host_of(workload, node)->rows_read++) {
        uint32_t row = next_row(workload, node);
        const uint32_t *ended = workload->past->runs_ended;
        if (!(ended && ended[trace_id(plan->trace, row)]) &&
            !fault_map_separates(plan->fault_map, node, plan->trace->messages[row].destination))
            post_message(workload, node, row);
    }
}

void posting_label(struct workload *workload, const struct segment *segment, int64_t now,
                   struct packet *packet)
{
    if (traffic_takes_messages(workload->plan.traffic)) {
        packet->payload = &message_queue_find(&workload->message_queue, segment->message)
                               ->segments[segment->packet]
                               .payload;
        return;
    }
    packet->has_envelope = traffic_has_messages(workload->plan.traffic) || workload->flow_tallies;
    packet->offered += workload->clock.lag;
    if (workload->player) {
        packet->envelope = player_take(workload, segment, now);
    } else if (workload->flow_tallies) {
        packet->envelope.message = segment->message;
        flow_take(workload, segment->message);
    } else if (packet->has_envelope) {
        packet->envelope.message = trace_id(workload->plan.trace, segment->message);
    }
}
