/* Why a queue started a packet in the last cycle, or did not. */
#include <inttypes.h>

#include "model_parts.h"
#include "route.h"

/* Sources and targets are both numbered ports first, then FIFOs. */
static struct label numbered_label(unsigned number, const char *port, const char *fifo)
{
    struct label label;
    if (is_port(number))
        snprintf(label.text, sizeof label.text, "%s %s", port, port_name((int)number));
    else
        snprintf(label.text, sizeof label.text, "%s FIFO %u", fifo, number - PORTS);
    return label;
}

static struct label target_label(unsigned target)
{
    return numbered_label(target, "port", "reception");
}

static struct label source_label(unsigned source)
{
    return numbered_label(source, "input", "injection");
}

static const struct request *find_request(const struct request_list *list, uint32_t node,
                                          unsigned source)
{
    for (size_t at = 0; at < list->count; at++)
        if (list->requests[at].node == node && list->requests[at].source == source)
            return &list->requests[at];
    return NULL;
}

static void explain_grant(struct pick pick, FILE *text)
{
    if (pick.target == TARGET_DISCARD)
        fputs("starts: the packet is malformed, and goes to the discard (SPEC R1)", text);
    else if (!is_port(pick.target))
        fprintf(text, "starts: granted %s (SPEC R2)", target_label(pick.target).text);
    else
        fprintf(text, "starts: granted %s, %s (SPEC %s)", target_label(pick.target).text,
                vc_label(pick.next_vc).text, !vc_is_dynamic(pick.next_vc) ? "R4" : "R3, A7");
}

static void explain_request(const struct request *request, FILE *text)
{
    static const char *const drops[] = {
        [DROPPED_TARGET_BUSY] = "it had just been granted to another packet",
        [DROPPED_NO_TRANSFER] = "the input's last transfer had just been taken",
        [DROPPED_NO_TOKENS] = "the tokens had just been taken",
        [DROPPED_NO_COPY_ROOM] = "the reception FIFO for its copy had just been taken",
        [LOST_COPY_ROOM] = "another source won the reception FIFO for its copy",
    };
    struct label target = target_label(request->pick.target);
    if (request->outcome == GRANTED)
        explain_grant(request->pick, text);
    else if (request->outcome == LOST)
        fprintf(text, "waits: lost %s to %s (SPEC %s)", target.text,
                source_label(request->winner).text, is_port(request->pick.target) ? "A6" : "A8");
    else
        fprintf(text, "waits: its request for %s was dropped, as %s (SPEC A5)", target.text,
                drops[request->outcome]);
}

static void name_bubble_move(const struct head *head, struct pick pick, FILE *text)
{
    unsigned from = head->source / 2;
    unsigned to = pick.target / 2U;
    if (!is_port(head->source))
        fputs("injection", text);
    else if (from != to)
        fprintf(text, "a turn from %c to %c", "XYZ"[from], "XYZ"[to]);
    else if (head->vc != pick.next_vc)
        fprintf(text, "a change from VC %u", head->vc);
    else
        fputs("going straight on", text);
}

static void explain_last_resort(const struct head *head, struct pick pick, FILE *text)
{
    const struct target *target = &head->router->targets[pick.target];
    struct label name = target_label(pick.target);
    int tokens = target->tokens[pick.next_vc];
    if (target->free_from > head->now) {
        fprintf(text, "%s is busy, and can start no packet before cycle %" PRId64 " (SPEC A2)",
                name.text, target->free_from + START_DELAY);
    } else if (!is_port(pick.target)) {
        fprintf(text, "%s needs %d tokens, has %d (SPEC R2)", name.text, pick.needed, tokens);
    } else {
        name_bubble_move(head, pick, text);
        fprintf(text, " needs %d tokens, has %d on %s, %s (SPEC %s)", pick.needed, tokens,
                name.text, vc_label(pick.next_vc).text, pick.needed == ENTRY_TOKENS ? "T2" : "T1");
    }
}

static void explain_no_pick(const struct rules *rules, const struct head *head, FILE *text)
{
    fputs("waits: ", text);
    if (lacks_transfer(head)) {
        fprintf(text, "every transfer of %s is busy (SPEC A2)", source_label(head->source).text);
        return;
    }
    unsigned ports = (unsigned)adaptive_ports(rules, &head->packet->header);
    if (ports)
        fprintf(text, "no port of %s is free with room (SPEC R3), and ", hints_label(ports).text);
    explain_last_resort(head, last_resort(rules, head), text);
}

/* For a queue that did not request. `head` lacks its packet. */
static void explain_silence(const struct network *network, struct head head,
                            const struct request *rival, FILE *text)
{
    const struct queue *queue = &head.router->queues[queue_index(head.source, head.vc)];
    head.packet = &network->pool.descriptors[queue->packets.head];
    struct pick pick;
    if (queue->ready_from > head.now)
        fputs("waits: the head is not ready, as it has only just come, or its queue has just "
              "requested or is still sending (SPEC A3)",
              text);
    else if (!route(&network->rules, &head, &pick))
        explain_no_pick(&network->rules, &head, text);
    else if (rival)
        fprintf(text, "waits: %s requested for %s instead (SPEC A4)",
                source_label(head.source).text, vc_label(rival->vc).text);
    else
        fputs("sleeps though it could request: the model is at fault (SPEC A4)", text);
}

static void explain_absence(const struct queue *queue, unsigned source, FILE *text)
{
    if (queue->packets.head == NO_PACKET)
        fputs("idle: the queue is empty (SPEC A3)", text);
    else
        fprintf(text, "waits: the head was not yet present %d cycles earlier (SPEC %s)",
                START_DELAY, is_port(source) ? "L3" : "I3");
}

static bool queue_exists(const struct network *network, int source, int vc)
{
    return source >= 0 && (unsigned)source <= network->rules.priority_source &&
           (source >= PORTS || vc < MAX_VCS);
}

struct model_packet model_queue_packet(const struct model *model, int node, int source, int vc)
{
    const struct network *network = &model->network;
    if (!queue_exists(network, source, vc))
        return (struct model_packet){0};
    unsigned queue_vc = source < PORTS ? (unsigned)vc : 0;
    const struct request *request =
        find_request(&network->started, (uint32_t)node, (unsigned)source);
    const struct queue *queue =
        &network->routers[node].queues[queue_index((unsigned)source, queue_vc)];
    return describe_packet(
        &network->pool, request && request->vc == queue_vc ? request->packet : queue->packets.head);
}

void model_explain(const struct model *model, int node, int source, int vc, FILE *text)
{
    const struct network *network = &model->network;
    struct head head = {.source = (unsigned)source,
                        .vc = source < PORTS ? (unsigned)vc : 0,
                        .now = network->now - 1 - START_DELAY};
    if (!queue_exists(network, source, vc)) {
        fputs("idle: there is no such queue (SPEC P3)", text);
        return;
    }
    const struct request *request = find_request(&network->started, (uint32_t)node, head.source);
    head.router = history_router(&model->history, (uint32_t)node, head.now);
    if (request && request->vc == head.vc)
        explain_request(request, text);
    else if (head.router && head.router->sources[source].occupied & bit(head.vc))
        explain_silence(network, head, request, text);
    else
        explain_absence(&network->routers[node].queues[queue_index(head.source, head.vc)],
                        head.source, text);
}
