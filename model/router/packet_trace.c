/* Follows one packet, and says in each cycle why it waits. */

#include "model/router/network.h"
#include "model/router/route.h"

void packet_trace_begin(struct network *network)
{
    int64_t source = network->statistics.followed % network->nodes;
    network->statistics.trace = (struct packet_trace){.node = (uint32_t)source, .input = PORTS};
}

static bool is_followed(const struct network *network, packet_handle packet)
{
    const struct cargo *cargo = &network->pool.cargo[packet];
    return cargo->packet.id == (uint64_t)network->statistics.followed && cargo->kind == PACKET_REAL;
}

static const struct request *find_request(const struct network *network,
                                          const struct request_list *list)
{
    for (size_t at = 0; at < list->count; at++)
        if (list->requests[at].node == network->statistics.trace.node &&
            is_followed(network, list->requests[at].packet))
            return &list->requests[at];
    return NULL;
}

static void tell(const struct network *network, int64_t cycle, const char *reason)
{
    network->statistics.observer->wait(network->statistics.observer->user, cycle, reason);
}

/* A relay sends it on from an injection FIFO. */
static void move_on(struct network *network, const struct request *request)
{
    struct packet_trace *trace = &network->statistics.trace;
    unsigned target = request->pick.target;
    const struct packet *packet = &network->pool.cargo[request->packet].packet;
    if (is_port(target)) {
        uint32_t neighbor = network->routers[trace->node].neighbor[target];
        *trace = (struct packet_trace){neighbor, (uint8_t)(target ^ 1), request->pick.next_vc,
                                       .has_ended = neighbor == NO_NEIGHBOR, .has_left_host = true};
    } else {
        bool is_over =
            target == TARGET_DISCARD || packet->destination == id_of(network, trace->node);
        *trace = (struct packet_trace){trace->node, PORTS, .has_ended = is_over,
                                       .relay_has_it_from =
                                           network->pool.descriptors[request->packet].stamp + 1};
    }
}

static struct phrase say_of(const char *what, uint32_t targets)
{
    return phrase_of("%s: %s", what,
                     targets >> PORTS ? "its reception FIFO" : hints_label(targets).text);
}

/* Each holds until the source next wakes. */
static struct phrase why_head_waits(const struct network *network, const struct head *head)
{
    switch (route(&network->rules, head, &(struct pick){0})) {
    case NOT_REFUSED:
        return (struct phrase){"arbitration: its input serves another VC"};
    case REFUSED_FROZEN:
        return (struct phrase){"guard: a starved packet goes first"};
    case REFUSED_TRANSFER:
        return (struct phrase){"busy: every transfer of its input"};
    case REFUSED_COPY_ROOM:
        return (struct phrase){"busy: the reception FIFO for its copy"};
    case REFUSED_RING:
    case REFUSED_TARGETS:
        break;
    }
    struct prospects prospects = prospects_of(network, head);
    if (!prospects.open)
        return say_of("no tokens", prospects.closed);
    for (uint64_t open = prospects.open; open;)
        if (head->router->targets[take_lowest(&open)].free_from > head->now)
            return say_of("busy", prospects.open);
    return (struct phrase){"guard: a starved packet goes first"};
}

/* Gives false if it is not in this queue. */
static bool look_in_queue(struct network *network, unsigned source, unsigned vc)
{
    struct packet_trace *trace = &network->statistics.trace;
    struct router *router = &network->routers[trace->node];
    const struct queue *queue = queue_of(&network->rules, router, source, vc);
    packet_handle handle = queue->packets.head;
    unsigned ahead = 0;
    for (; handle != NO_PACKET && !is_followed(network, handle); ahead++)
        handle = network->pool.descriptors[handle].next;
    if (handle == NO_PACKET)
        return false;

    const struct descriptor *packet = &network->pool.descriptors[handle];
    int64_t now = network->now;
    if (!trace->has_left_host) {
        tell(network, later(network->pool.cargo[handle].packet.offered, trace->relay_has_it_from),
             "queue: its host has no injection FIFO for it");
        tell(network, now, NULL);
        trace->has_left_host = true;
    }
    if (ahead >= *present_in(&network->rules, router, source, vc))
        return true;
    if (ahead > 0 || queue->ready_from > now)
        tell(network,
             is_port(source) ? now : later(now, packet->stamp + network->rules.present_delay),
             "queue: behind an earlier packet");
    else
        tell(network, now,
             why_head_waits(network, &(struct head){router, packet, source, vc, now}).text);
    return true;
}

void packet_trace_follow(struct network *network)
{
    const struct packet_trace *trace = &network->statistics.trace;
    const struct request *request = find_request(network, &network->started);
    if (request && request->outcome == GRANTED) {
        move_on(network, request);
    } else if ((request = find_request(network, &network->granted))) {
        int64_t chosen = choose_cycle(network);
        if (request->outcome != GRANTED)
            tell(network, chosen, say_of("arbitration lost", 1U << request->pick.target).text);
        else if (chosen == network->now)
            tell(network, chosen, NULL);
    } else if (find_request(network, &network->chosen)) {
        tell(network, network->now, NULL);
    } else if (is_port(trace->input)) {
        look_in_queue(network, trace->input, trace->vc);
    } else {
        for (unsigned source = PORTS; source <= network->rules.priority_source; source++)
            if (look_in_queue(network, source, 0))
                break;
    }
}
