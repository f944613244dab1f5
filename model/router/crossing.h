/* All that one router does to the next. Where that lies in another part, it goes as a remote event.
 */
#ifndef TORUS_ROUTER_CROSSING_H
#define TORUS_ROUTER_CROSSING_H

#include "model/router/network.h"

enum line {
    LINE_ARRIVALS,
    LINE_REFUNDS,
    LINE_GUARD_FLAGS,
    LINE_ACK_ENDS,
    LINE_PACKET_ENDS /* + chunks - 1 */
};

static inline struct delay_line *line_of(struct network *network, unsigned line)
{
    switch (line) {
    case LINE_ARRIVALS:
        return &network->arrivals;
    case LINE_REFUNDS:
        return &network->link_refunds;
    case LINE_GUARD_FLAGS:
        return &network->guard.flags;
    case LINE_ACK_ENDS:
        return &network->links.ack_ends;
    default:
        return &network->links.packet_ends[line - LINE_PACKET_ENDS];
    }
}

static inline bool is_far(uint32_t neighbor)
{
    return __builtin_expect(neighbor >= FAR_NEIGHBOR, false);
}

void notify_far(struct network *network, unsigned line, struct notice notice);
void enqueue_far(struct network *network, uint32_t neighbor, unsigned input, unsigned vc,
                 packet_handle packet);

/* Below, a notice's node is a neighbour, and one that exists. */
static inline void notify(struct network *network, unsigned line, struct notice notice)
{
    if (is_far(notice.node))
        notify_far(network, line, notice);
    else if (is_long_link(&network->long_links, notice.node, notice.place))
        long_links_hold(network, line, notice);
    else
        delay_line_send(line_of(network, line), notice);
}

static inline void append_packet(struct network *network, uint32_t node, unsigned input,
                                 unsigned vc, packet_handle packet)
{
    const struct rules *rules = &network->rules;
    list_append(&network->pool, &queue_of(rules, &network->routers[node], input, vc)->packets,
                packet);
    if (rules->classifies_each_hop)
        classify_packet(network, node, &network->pool.descriptors[packet]);
}

/* A packet whose frame has just started joins its queue at `input` of `neighbor`. On a long link it
 * counts as having started later on a short one. */
static inline void enqueue(struct network *network, uint32_t neighbor, unsigned input, unsigned vc,
                           packet_handle packet)
{
    network->pool.descriptors[packet].stamp = start_cycle(network);
    if (is_long_link(&network->long_links, neighbor, input))
        network->pool.descriptors[packet].stamp += network->settings->link_delay;
    if (is_far(neighbor))
        enqueue_far(network, neighbor, input, vc, packet);
    else
        append_packet(network, neighbor, input, vc, packet);
}

static inline void announce_arrival(struct network *network, uint32_t neighbor, unsigned input,
                                    unsigned vc)
{
    notify(network, LINE_ARRIVALS,
           (struct notice){.cycle = start_cycle(network) + network->rules.arrival_delay,
                           .node = neighbor,
                           .place = (uint8_t)input,
                           .vc = (uint16_t)vc});
}

/* Puts an acknowledgement into a slot of the end that is going to hear it. */
void pass_ack(struct network *network, uint32_t neighbor, unsigned port, uint16_t slot,
              const struct ack *ack);

#endif
