/* Lists of packets, and the spec's terms for a queue. */
#include "model/reference/router_state.h"

/* Every packet holds a token, and no buffer fills its last seven, so the packets never run out. */
struct stored_packet *append_packet(struct reference_router *router, struct stored_packet **list)
{
    while (*list)
        list = &(*list)->next;
    *list = router->spare_packets;
    if (*list)
        router->spare_packets = (*list)->next;
    else
        *list = &router->packets[router->packets_used++];
    **list = (struct stored_packet){.start = NEVER};
    return *list;
}

void delete_packet(struct reference_router *router, struct stored_packet **list,
                   struct stored_packet *packet)
{
    while (*list != packet)
        list = &(*list)->next;
    *list = packet->next;
    packet->next = router->spare_packets;
    router->spare_packets = packet;
}

int chunks_in(const struct stored_packet *list)
{
    int chunks = 0;
    for (; list; list = list->next)
        chunks += list->header.chunks;
    return chunks;
}

/* L3, I3. `packet` may be NULL. */
bool is_present(const struct reference_router *router, const struct stored_packet *packet)
{
    return packet && packet->present_from <= router->now;
}

/* A4, for a queue that has a head. */
int backlog_of(const struct reference_router *router, const struct queue *queue)
{
    int backlog = 0;
    const struct stored_packet *packet = queue->waiting->next;
    for (; is_present(router, packet) && backlog < 3; packet = packet->next)
        backlog++;
    return backlog;
}

/* A1: whether this is cycle x of the queue's last grant. */
bool starts_now(const struct reference_router *router, const struct queue *queue)
{
    return queue->crossing && queue->crossing->start == router->now;
}
