/* Why a queue started a packet in the last cycle, or did not. */
#include "model/router/explain.h"

#include "model/router/model_parts.h"

/* The source's request whose start would have been in the last cycle, or NULL. */
static const struct request *find_request(const struct network *network, uint32_t node,
                                          unsigned source)
{
    const struct request_list *list = &network->started;
    for (size_t at = 0; at < list->count; at++)
        if (list->requests[at].node == node && list->requests[at].source == source)
            return &list->requests[at];
    return NULL;
}

static void explain_grant(const struct network *network, const struct request *request, FILE *text)
{
    struct pick pick = request->pick;
    fputs("starts: ", text);
    if (pick.target == TARGET_DISCARD)
        fputs("the packet is malformed, and goes to the discard (SPEC R1)", text);
    else if (!is_port(pick.target))
        fprintf(text, "granted %s (SPEC R2)", target_label(pick.target).text);
    else
        fprintf(text, "granted %s, %s (SPEC %s)", target_label(pick.target).text,
                vc_label(pick.next_vc).text, rules_for_vc(&network->rules, pick.next_vc));
    if (pick.copy != NO_COPY)
        fprintf(text, ", with a copy for %s (SPEC C1)", target_label(pick.copy).text);
    if (network->pool.cargo[request->packet].kind != PACKET_REAL)
        fputs("; it is bad, but starts too early to be erased (SPEC K9)", text);
}

static void explain_loss(const struct network *network, const struct request *request, FILE *text)
{
    const struct request *winner = find_request(network, request->node, request->winner);
    unsigned target = request->outcome == LOST ? request->pick.target : request->pick.copy;
    fprintf(text, "waits: lost %s to %s", target_label(target).text,
            source_label(request->winner).text);
    if (is_port(target))
        fputs(winner->rank == URGENT_RANK ? ", which is urgent (SPEC A6, S7)"
              : network->rules.has_ages   ? ", which is no younger (SPEC E3, E4)"
                                          : " (SPEC A6, A9, A10)",
              text);
    else if (request->pick.copy != NO_COPY || winner->pick.copy != NO_COPY)
        fputs(", in a contest with a deposit (SPEC A8, C3)", text);
    else
        fputs(" (SPEC A8)", text);
}

/* `router` is as the grant stage saw it. */
static const char *reason_for_drop(const struct router *router, const struct request *request)
{
    const struct target *target = &router->targets[request->pick.target];
    switch (request->outcome) {
    case DROPPED_NO_TRANSFER:
        return "the input's last transfer had just been taken (SPEC A5)";
    case DROPPED_NO_TOKENS:
        return "the tokens had just been taken (SPEC A5)";
    case DROPPED_NO_COPY_ROOM:
        return "the reception FIFO for its copy had just been taken (SPEC C3)";
    default:
        return target->claimed ? "the link had just claimed it (SPEC A5, K6)"
                               : "it had just been granted to another packet (SPEC A5)";
    }
}

static void explain_request(const struct model *model, const struct request *request,
                            int64_t chosen, FILE *text)
{
    if (request->outcome == GRANTED) {
        explain_grant(&model->network, request, text);
    } else if (request->outcome == LOST || request->outcome == LOST_COPY_ROOM) {
        explain_loss(&model->network, request, text);
    } else {
        const struct snapshot *then = history_at(&model->history, request->node, chosen + 1);
        fprintf(text, "waits: its request for %s was dropped, as %s",
                target_label(request->pick.target).text, reason_for_drop(&then->router, request));
    }
}

/* For a queue that did not request. `head` lacks its packet. */
static void explain_silence(const struct network *network, struct head head,
                            const struct request *contender, const struct snapshot *present,
                            FILE *text)
{
    const struct queue *queue = &head.router->queues[queue_index(head.source, head.vc)];
    head.packet = &network->pool.descriptors[queue->packets.head];
    if (queue->ready_from > head.now) {
        fputs("waits: the head is not ready, as it has only just come, or its queue has just "
              "requested or is still sending (SPEC A3)",
              text);
        return;
    }
    if (explain_refusal(&network->rules, &head, present ? &present->router : NULL, text))
        return;
    if (contender)
        fprintf(text, "waits: %s requested for %s instead (SPEC A4)",
                source_label(head.source).text, vc_label(contender->vc).text);
    else
        fputs("sleeps though it could request: the model is at fault (SPEC A4)", text);
}

static void explain_absence(const struct network *network, uint32_t node, const struct head *head,
                            FILE *text)
{
    const struct queue *queue = &network->routers[node].queues[queue_index(head->source, head->vc)];
    const char *link_rules = network->rules.reliable ? "L3, K8" : "L3";
    if (queue->packets.head == NO_PACKET)
        fputs("idle: the queue is empty (SPEC A3)", text);
    else
        fprintf(text, "waits: the head was not yet present when it would have chosen (SPEC %s)",
                is_port(head->source) ? link_rules : "I3");
}

static bool queue_exists(const struct network *network, int source, int vc)
{
    return source >= 0 && (unsigned)source <= network->rules.priority_source &&
           (source >= PORTS || vc < MAX_VCS);
}

struct model_packet model_queue_packet(const struct model *model, int node, int source, int vc)
{
    const struct network *network = &model->network;
    uint32_t index = node_of(network, node);
    if (!queue_exists(network, source, vc))
        return (struct model_packet){0};
    unsigned queue_vc = source < PORTS ? (unsigned)vc : 0;
    const struct request *request = find_request(network, index, (unsigned)source);
    const struct queue *queue =
        &network->routers[index].queues[queue_index((unsigned)source, queue_vc)];
    if (!request || request->vc != queue_vc)
        return describe_packet(&network->pool, queue->packets.head);
    struct model_packet packet = describe_packet(&network->pool, request->packet);
    if (is_port(request->pick.target)) /* the hint that it picked by, which SPEC H3 may clear */
        packet.header.hints |= (uint8_t)bit(request->pick.target);
    return packet;
}

void model_explain(const struct model *model, int node, int source, int vc, FILE *text)
{
    const struct network *network = &model->network;
    uint32_t index = node_of(network, node);
    struct head head = {.source = (unsigned)source,
                        .vc = source < PORTS ? (unsigned)vc : 0,
                        .now = start_cycle(network) - 1 - network->rules.start_delay};
    if (!queue_exists(network, source, vc)) {
        fputs("idle: there is no such queue (SPEC P3)", text);
        return;
    }
    const struct request *request = find_request(network, index, head.source);
    const struct snapshot *then = history_at(&model->history, index, head.now);
    head.router = then ? &then->router : NULL;
    if (request && request->vc == head.vc)
        explain_request(model, request, head.now, text);
    else if (then && source < PORTS && then->halted_vcs[source] & bit(head.vc))
        fputs("waits: a bad packet has just ended, and is erased unless it has started (SPEC K9)",
              text);
    else if (then && then->router.sources[source].occupied & bit(head.vc))
        explain_silence(network, head, request,
                        history_at(&model->history, index, network->now - 1), text);
    else
        explain_absence(network, index, &head, text);
}
