#include "model/router/model_parts.h"
#include "model/router/route.h"

void link_statistics_lay_out(struct link_statistics *statistics, struct arena *arena,
                             const struct traffic_settings *traffic, size_t nodes)
{
    bool is_steady = traffic_is_steady(traffic);
    statistics->links = arena_take(arena, nodes * PORTS, sizeof *statistics->links);
    statistics->from = is_steady ? traffic->warmup : 0;
    statistics->until = is_steady ? traffic->warmup + traffic->cycles : NEVER;
    statistics->trace.has_ended = true;
}

static int64_t stalls_since_count(const struct link_statistics *statistics,
                                  const struct link_watch *link, int64_t now)
{
    int64_t stalls = earlier(now, statistics->until) - later(link->counted_until, statistics->from);
    return link->stalled ? later(stalls, 0) : 0;
}

static void count_stalls(const struct link_statistics *statistics, struct link_watch *link,
                         int64_t now)
{
    link->use.stalls += stalls_since_count(statistics, link, now);
    link->counted_until = later(link->counted_until, now);
}

static void count_crossing(struct network *network, const struct request *request)
{
    struct link_statistics *statistics = &network->statistics;
    const struct hardware *hardware = &network->settings->hardware;
    struct link_watch *link = &statistics->links[request->node * PORTS + request->pick.target];
    int chunks = network->pool.descriptors[request->packet].header.chunks;
    int64_t start = start_cycle(network);
    int64_t chosen = start - network->rules.start_delay;
    count_stalls(statistics, link, chosen);
    link->counted_until = chosen + hardware_beats(hardware, chunks) +
                          hardware_trailer_beats(hardware) + hardware_gap_beats(hardware);
    link->use.beats +=
        later(0, earlier(start + hardware_beats(hardware, chunks), statistics->until) -
                     later(start, statistics->from));
    if (start >= statistics->from && start < statistics->until) {
        link->use.packets++;
        link->use.chunks += chunks;
    }
}

static void see_departure(struct network *network, const struct request *request)
{
    const struct observer *observer = network->statistics.observer;
    unsigned target = request->pick.target;
    if (is_port(target))
        count_crossing(network, request);
    if (observer)
        observer->departure(
            observer->user,
            &(struct departure){.packet = &network->pool.cargo[request->packet].packet,
                                .cycle = start_cycle(network),
                                .node = id_of(network, request->node),
                                .way = is_port(target)            ? (int)target
                                       : target == TARGET_DISCARD ? TO_DISCARD
                                                                  : TO_RECEPTION,
                                .vc = request->pick.next_vc,
                                .is_injected = !is_port(request->source)});
}

struct prospects prospects_of(const struct network *network, const struct head *head)
{
    const struct rules *rules = &network->rules;
    struct pick pick = last_resort(rules, head);
    uint64_t ports = adaptive_ports(rules, &head->packet->header);
    uint64_t all = ports | bit(pick.target);
    uint64_t open = has_tokens(rules, head->router, pick) ? bit(pick.target) : 0;
    while (ports) {
        pick = adaptive_pick(rules, head, take_lowest(&ports));
        open |= has_tokens(rules, head->router, pick) ? bit(pick.target) : 0;
    }
    return (struct prospects){(uint32_t)open, (uint32_t)(all & ~open)};
}

static unsigned lacking_ports(struct network *network, uint32_t node, unsigned source)
{
    const struct rules *rules = &network->rules;
    struct router *router = &network->routers[node];
    unsigned vcs = is_wide(rules, source) ? rules->wide_vcs : is_port(source) ? MAX_VCS : 1;
    unsigned ports = 0;
    for (unsigned vc = 0; vc < vcs; vc++) {
        const struct queue *queue = queue_of(rules, router, source, vc);
        if (*present_in(rules, router, source, vc) == 0 || queue->ready_from > network->now)
            continue;
        struct head head = {router, &network->pool.descriptors[queue->packets.head], source, vc,
                            network->now};
        if (!lacks_transfer(&head) && route(rules, &head, &(struct pick){0}) != NOT_REFUSED)
            ports |= prospects_of(network, &head).closed;
    }
    return ports;
}

/* While a source sleeps, none of its ports is both free and open to it. */
static void review_source(struct network *network, uint32_t node, unsigned source)
{
    unsigned ports = lacking_ports(network, node, source);
    for (unsigned port = 0; port < PORTS; port++) {
        struct link_watch *link = &network->statistics.links[node * PORTS + port];
        count_stalls(&network->statistics, link, network->now);
        link->stalled = (uint16_t)((link->stalled & ~bit(source)) | (ports >> port & 1) << source);
    }
}

void link_statistics_cycle(struct network *network)
{
    for (size_t at = 0; at < network->started.count; at++) {
        const struct request *request = &network->started.requests[at];
        if (request->outcome == GRANTED &&
            (!network->rules.reliable || network->pool.cargo[request->packet].kind == PACKET_REAL))
            see_departure(network, request);
    }
    if (!network->statistics.observer)
        return;
    for (size_t at = 0; at < network->woken_count; at++)
        review_source(network, network->woken[at] / WHEEL_NODE_BITS,
                      network->woken[at] % WHEEL_NODE_BITS);
    if (!network->statistics.trace.has_ended)
        packet_trace_follow(network);
}

void model_set_observer(struct model *model, const struct observer *observer)
{
    model->network.statistics.observer = observer;
    if (model->network.statistics.followed != FOLLOW_NONE)
        packet_trace_begin(&model->network);
}

struct link_use model_link_use(const struct model *model, int node, int port)
{
    const struct network *network = &model->network;
    const struct link_watch *link =
        &network->statistics.links[node_of(network, node) * PORTS + (unsigned)port];
    struct link_use use = link->use;
    use.stalls += stalls_since_count(&network->statistics, link, network->now);
    return use;
}
