#include "model/router/crossing.h"

#include "model/router/model_parts.h"

/* The lower kinds are notices, by their lines. */
enum { EVENT_PACKET = LINE_PACKET_ENDS + MAX_CHUNKS, EVENT_ACK };

struct packet_event {
    struct descriptor descriptor;
    struct cargo cargo;
    uint16_t vc;
    uint8_t input;
    struct wreck wreck; /* left off unless it has one */
};

struct ack_event {
    struct ack ack;
    uint16_t slot;
    uint8_t port;
};

static void send_event(struct network *network, uint32_t neighbor, unsigned kind, const void *body,
                       size_t size)
{
    boundary_send(network->boundary, (int)(neighbor - FAR_NEIGHBOR), TO_MODEL, (int)kind, body,
                  size);
}

void notify_far(struct network *network, unsigned line, struct notice notice)
{
    send_event(network, notice.node, line, &notice, sizeof notice);
}

void enqueue_far(struct network *network, uint32_t neighbor, unsigned input, unsigned vc,
                 packet_handle packet)
{
    struct pool *pool = &network->pool;
    struct packet_event remote;
    remote.descriptor = pool->descriptors[packet];
    remote.cargo = pool->cargo[packet];
    remote.vc = (uint16_t)vc;
    remote.input = (uint8_t)input;
    if (pool_has_wreck(pool, packet)) {
        remote.wreck = pool->wrecks[packet];
        send_event(network, neighbor, EVENT_PACKET, &remote, sizeof remote);
    } else {
        send_event(network, neighbor, EVENT_PACKET, &remote, offsetof(struct packet_event, wreck));
    }
    pool_retire(pool, packet);
}

static void take_packet(struct network *network, uint32_t node, const struct packet_event *remote)
{
    struct pool *pool = &network->pool;
    packet_handle packet = pool_take(pool);
    pool->descriptors[packet] = remote->descriptor;
    pool->cargo[packet] = remote->cargo;
    if (pool_has_wreck(pool, packet))
        pool->wrecks[packet] = remote->wreck;
    append_packet(network, node, remote->input, remote->vc, packet);
}

void pass_ack(struct network *network, uint32_t neighbor, unsigned port, uint16_t slot,
              const struct ack *ack)
{
    if (is_far(neighbor))
        send_event(network, neighbor, EVENT_ACK, &(struct ack_event){*ack, slot, (uint8_t)port},
                   sizeof(struct ack_event));
    else
        *ack_in_slot(&network->links, neighbor, port, slot) = *ack;
}

/* Remote events come after all of their cycle's own notices, so every line stays in order. */
void model_take_event(struct model *model, const struct remote_event *remote)
{
    struct network *network = &model->network;
    uint32_t node = node_of(network, remote->node);
    if (remote->kind == EVENT_PACKET) {
        take_packet(network, node, event_body(remote));
    } else if (remote->kind == EVENT_ACK) {
        const struct ack_event *body = event_body(remote);
        pass_ack(network, node, body->port, body->slot, &body->ack);
    } else {
        struct notice notice = *(const struct notice *)event_body(remote);
        notice.node = node;
        delay_line_send(line_of(network, remote->kind), notice);
    }
}
