/* Views of the queues and tokens, for the checks of conservation and deadlock. */
#include "model_parts.h"
#include "tokens.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

struct buffer_view model_buffer(const struct model *model, int node, int port, int vc)
{
    const struct network *network = &model->network;
    const struct descriptor *descriptors = network->pool.descriptors;
    struct packet_list list =
        network->routers[node].queues[queue_index((unsigned)port, (unsigned)vc)].packets;
    struct buffer_view view = {.free_tokens = network->settings->hardware.buffer_tokens};
    if (list.head == NO_PACKET)
        return view;
    for (packet_handle at = list.head; at != NO_PACKET; at = descriptors[at].next) {
        view.packets++;
        view.free_tokens -=
            tokens_charged(&network->rules, (unsigned)vc, descriptors[at].header.chunks);
    }
    view.last_arrival = descriptors[list.tail].stamp + 1;
    view.head_id = network->pool.cargo[list.head].packet.id;
    view.head = descriptors[list.head].header;
    return view;
}

static int64_t list_length(const struct pool *pool, struct packet_list list)
{
    int64_t length = 0;
    for (packet_handle at = list.head; at != NO_PACKET; at = pool->descriptors[at].next)
        length++;
    return length;
}

int64_t model_count_packets(const struct model *model)
{
    const struct network *network = &model->network;
    int64_t packets = 0;
    for (size_t node = 0; node < network->nodes; node++)
        for (size_t queue = 0; queue < MAX_QUEUES; queue++)
            packets += list_length(&network->pool, network->routers[node].queues[queue].packets);
    for (size_t fifo = 0; fifo < (size_t)network->nodes * MAX_RECEIVE_PORTS; fifo++)
        packets += list_length(&network->pool, network->receiving[fifo]);
    return packets;
}

static int full_tokens(const struct hardware *hardware, unsigned target, int vc)
{
    if (is_port(target))
        return hardware_has_vc(hardware, vc) ? hardware->buffer_tokens : 0;
    return vc == 0 ? FIFO_TOKENS : 0;
}

/* Tokens weighted by a scramble of the count that they belong to. Two sums of these agree only if
 * the tokens agree count by count, barring a collision of 64 bits, and need no table. */
static uint64_t weigh(uint32_t node, unsigned target, int vc, int tokens)
{
    uint64_t count = ((uint64_t)node * TARGET_DISCARD + target) * MAX_VCS + (uint64_t)vc;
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
        for (int vc = 0; vc < MAX_VCS; vc++) {
            int missing = full_tokens(&network->settings->hardware, target, vc) -
                          network->routers[node].targets[target].tokens[vc];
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
    return missing ==
           weigh_refunds(&network->link_refunds) + weigh_refunds(&network->reception_refunds);
}
