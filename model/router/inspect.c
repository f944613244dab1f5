/* Views of the queues and tokens, for the checks of conservation and deadlock. */
#include "model/router/crossing.h"
#include "model/router/model_parts.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

struct buffer_view model_buffer(const struct model *model, int node, int port, int vc)
{
    const struct network *network = &model->network;
    const struct descriptor *descriptors = network->pool.descriptors;
    struct packet_list list = network->routers[node_of(network, node)]
                                  .queues[queue_index((unsigned)port, (unsigned)vc)]
                                  .packets;
    struct buffer_view view = {.free_tokens = network->settings->hardware.buffer_tokens};
    bool reliable = network->rules.reliable;
    for (packet_handle at = list.head; at != NO_PACKET; at = descriptors[at].next) {
        const struct descriptor *packet = &descriptors[at];
        if (reliable && (network->pool.cargo[at].kind != PACKET_REAL ||
                         packet->stamp + network->rules.arrival_delay >= network->now))
            continue;
        if (view.packets++ == 0) {
            view.head_id = network->pool.cargo[at].packet.id;
            view.head = packet->header;
        }
        view.free_tokens -= tokens_charged(&network->rules, (unsigned)vc, packet->header.chunks);
        view.last_arrival = packet->stamp + (reliable ? FRAME_DELAY : 1);
    }
    return view;
}

const struct packet *model_injecting(const struct model *model, int node, int fifo)
{
    const struct network *network = &model->network;
    uint32_t index = node_of(network, node);
    if (!(network->injectors[index].filling & bit((unsigned)fifo)))
        return NULL;
    const struct queue *queue =
        &network->routers[index].queues[queue_index(PORTS + (unsigned)fifo, 0)];
    return &network->pool.cargo[queue->packets.tail].packet;
}

static size_t link_ends(const struct network *network)
{
    return network->rules.reliable ? (size_t)network->nodes * PORTS : 0;
}

static int64_t real_packets_kept(const struct pool *pool, const struct replay_buffer *kept)
{
    int64_t count = 0;
    for (size_t at = 0; at < REPLAY_TOKENS; at++)
        count +=
            kept->packets[at] != NO_PACKET && pool->cargo[kept->packets[at]].kind == PACKET_REAL;
    return count;
}

static int64_t real_packets(const struct pool *pool, struct packet_list list)
{
    int64_t count = 0;
    for (packet_handle at = list.head; at != NO_PACKET; at = pool->descriptors[at].next)
        count += pool->cargo[at].kind == PACKET_REAL;
    return count;
}

/* A FIFO has VC 0 only. */
static unsigned vcs_of(const struct rules *rules, unsigned source_or_target)
{
    return is_port(source_or_target) ? vc_numbers(rules) : 1;
}

int64_t model_count_packets(const struct model *model)
{
    const struct network *network = &model->network;
    const struct rules *rules = &network->rules;
    int64_t packets = real_packets(&network->pool, network->lost);
    for (size_t node = 0; node < network->nodes; node++)
        for (unsigned source = 0; source < MAX_SOURCES; source++)
            for (unsigned vc = 0; vc < vcs_of(rules, source); vc++)
                packets += real_packets(
                    &network->pool, queue_of(rules, &network->routers[node], source, vc)->packets);
    for (size_t fifo = 0; fifo < (size_t)network->nodes * MAX_RECEIVE_PORTS; fifo++)
        packets += real_packets(&network->pool, network->receiving[fifo]);
    for (size_t end = 0; end < link_ends(network); end++)
        packets += real_packets_kept(&network->pool, &network->links.ends[end].kept);
    return packets;
}

static int full_tokens(const struct network *network, unsigned target, unsigned vc)
{
    const struct hardware *hardware = &network->settings->hardware;
    if (!is_port(target))
        return hardware->fifo_tokens;
    return vc_exists(hardware, target, vc) ? hardware->buffer_tokens : 0;
}

/* Tokens weighted by a scramble of the count that they belong to. Two sums of these agree only if
 * the tokens agree count by count, barring a collision of 64 bits, and need no table. */
static uint64_t weigh(uint32_t node, unsigned target, unsigned vc, int tokens)
{
    uint64_t count = ((uint64_t)node * TARGET_DISCARD + target) * ARBITER_NUMBERS + vc;
    return XXH3_64bits(&count, sizeof count) * (uint64_t)tokens;
}

static uint64_t weigh_refunds(const struct delay_line *line)
{
    uint64_t sum = 0;
    for (const struct notice *notice = line->oldest; notice < line->end; notice++)
        sum += weigh(notice->node, notice->place, notice->vc, notice->tokens);
    return sum;
}

static uint64_t weigh_missing(const struct network *network, uint32_t node)
{
    uint64_t sum = 0;
    for (unsigned target = 0; target < TARGET_DISCARD; target++)
        for (unsigned vc = 0; vc < vcs_of(&network->rules, target); vc++) {
            int missing = full_tokens(network, target, vc) -
                          (int)tokens_of(&network->rules, &network->routers[node], target, vc);
            if (missing != 0)
                sum += weigh(node, target, vc, missing);
        }
    return sum;
}

bool model_tokens_are_home(const struct model *model)
{
    const struct network *network = &model->network;
    uint64_t missing = 0;
    for (uint32_t node = 0; node < network->nodes; node++)
        missing += weigh_missing(network, node);
    for (size_t at = 0; at < network->long_links.count; at++) {
        const struct held_notice *held = long_links_held(&network->long_links, at);
        if (held->line == LINE_REFUNDS)
            missing -=
                weigh(held->notice.node, held->notice.place, held->notice.vc, held->notice.tokens);
    }
    return missing ==
           weigh_refunds(&network->link_refunds) + weigh_refunds(&network->reception_refunds);
}

bool model_is_at_rest(const struct model *model)
{
    const struct network *network = &model->network;
    for (size_t end = 0; end < link_ends(network); end++)
        if (!link_is_at_rest(network, &network->links.ends[end]))
            return false;
    return calendar_next(&network->purges) == NEVER;
}

bool model_failed_link(const struct model *model, int64_t *cycle, int *node, int *port)
{
    const struct network *network = &model->network;
    int64_t first = NEVER;
    for (size_t end = 0; end < link_ends(network); end++) {
        if (network->links.ends[end].failed_from >= first)
            continue;
        *cycle = first = network->links.ends[end].failed_from;
        *node = id_of(network, (uint32_t)(end / PORTS));
        *port = (int)(end % PORTS);
    }
    return first != NEVER;
}
