/* Lists of packets, and the spec's terms for a queue. */
#include "model/reference/router_state.h"

/* Every packet holds a token, and no buffer fills its last seven, so the packets never run out. */
struct stored_packet *append_packet(struct reference_router *router, struct packet_list *list)
{
    struct stored_packet *packet = TAILQ_FIRST(&router->spare_packets);
    if (packet)
        TAILQ_REMOVE(&router->spare_packets, packet, list);
    else
        packet = &router->packets[router->packets_used++];
    *packet = (struct stored_packet){.present_from = NEVER, .start = NEVER};
    TAILQ_INSERT_TAIL(list, packet, list);
    return packet;
}

void recycle_packet(struct reference_router *router, struct stored_packet *packet)
{
    TAILQ_INSERT_HEAD(&router->spare_packets, packet, list);
}

/* NULL if no packet is present. */
const struct stored_packet *head_of(const struct reference_router *router,
                                    const struct queue *queue)
{
    const struct stored_packet *oldest = TAILQ_FIRST(&queue->waiting);
    return oldest && oldest->present_from <= router->now ? oldest : NULL;
}

/* A4 */
int backlog_of(const struct reference_router *router, const struct queue *queue)
{
    int backlog = 0;
    const struct stored_packet *packet = TAILQ_NEXT(head_of(router, queue), list);
    for (; packet && packet->present_from <= router->now && backlog < 3; backlog++)
        packet = TAILQ_NEXT(packet, list);
    return backlog;
}

/* A1: whether this is cycle x of the queue's last grant. */
bool starts_now(const struct reference_router *router, const struct queue *queue)
{
    return queue->crossing && queue->crossing->start == router->now;
}

bool is_priority(const struct reference_router *router, const struct queue *queue)
{
    return queue->vc == PRIORITY_VC || queue->source == PORTS + router->hardware.inject_fifos;
}
