/* Lists of packets, and the spec's terms for a queue. */
#include "model/reference/router_state.h"

/* Nearly every packet holds a token. A queue's exceptions are the one that is crossing, two that
 * are corrupted (K10), one that was too long (U2), and the one that is a violation. */
int most_packets(const struct hardware *hardware)
{
    enum { WITHOUT_TOKENS = 5 };
    int queues = PORTS * hardware_vc_numbers(hardware) + hardware->inject_fifos + 1;
    return hardware_tokens(hardware) + WITHOUT_TOKENS * queues;
}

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

/* A1, Q2: whether this is cycle x of the queue's last grant, which may be of this very cycle. */
bool starts_now(const struct reference_router *router, const struct queue *queue)
{
    return (queue->crossing && queue->crossing->start == router->now) ||
           (queue->waiting && queue->waiting->start == router->now);
}
