#include "model/traffic/outbox.h"

#include <stdlib.h>
#include <sys/param.h>
#include <sys/queue.h>

#include "model/traffic/address.h"

/* A ring of message ids. */
struct backlog {
    uint32_t *ids;
    size_t first, count, capacity;
};

struct send_queue {
    TAILQ_ENTRY(send_queue) in_turn;
    struct first_hop first_hop;
    uint32_t head;
    struct send send; /* these two of the head */
    struct header header;
    struct backlog backlog;
};

struct outbox {
    TAILQ_HEAD(, send_queue) queues; /* none is empty; the least recently served comes first */
    int64_t messages_posted, packets_sent;
    uint64_t wired_ports;
};

struct outboxes {
    const struct plan *plan;
    struct span own;
    struct send_lookup lookup;
    struct outbox nodes[];
};

size_t outboxes_node_bytes(void)
{
    return sizeof(struct outbox) + PORTS * sizeof(struct send_queue);
}

struct outboxes *outboxes_new(const struct plan *plan, struct span own, struct send_lookup lookup)
{
    struct outboxes *outboxes =
        calloc(1, sizeof *outboxes + (size_t)own.count * sizeof(struct outbox));
    if (!outboxes)
        return NULL;
    *outboxes = (struct outboxes){plan, own, lookup};
    for (int at = 0; at < own.count; at++) {
        TAILQ_INIT(&outboxes->nodes[at].queues);
        outboxes->nodes[at].wired_ports = first_hop_wired_ports(plan->network, own.first + at);
    }
    return outboxes;
}

static void free_queue(struct send_queue *queue)
{
    free(queue->backlog.ids);
    free(queue);
}

void outboxes_free(struct outboxes *outboxes)
{
    for (int at = 0; outboxes && at < outboxes->own.count; at++)
        for (struct send_queue *next = TAILQ_FIRST(&outboxes->nodes[at].queues); next;) {
            struct send_queue *queue = next;
            next = TAILQ_NEXT(queue, in_turn);
            free_queue(queue);
        }
    free(outboxes);
}

static bool backlog_push(struct backlog *backlog, uint32_t id)
{
    if (backlog->count == backlog->capacity) {
        size_t capacity = 2 * backlog->capacity + 4;
        uint32_t *ids = reallocarray(backlog->ids, capacity, sizeof *ids);
        if (!ids)
            return false;
        memcpy(ids + backlog->capacity, ids, backlog->first * sizeof *ids); /* those that wrapped */
        backlog->ids = ids;
        backlog->capacity = capacity;
    }
    backlog->ids[(backlog->first + backlog->count++) % backlog->capacity] = id;
    return true;
}

static uint32_t backlog_pop(struct backlog *backlog)
{
    uint32_t id = backlog->ids[backlog->first];
    backlog->first = (backlog->first + 1) % backlog->capacity;
    backlog->count--;
    return id;
}

/* Keeps the VC and the routing that the header has. Gives the class of the VC policy. */
static int set_head(const struct outboxes *outboxes, int node, uint32_t id,
                    struct send_queue *queue)
{
    queue->head = id;
    queue->send = outboxes->lookup.find(outboxes->lookup.user, node, id);
    queue->header.deposit = queue->send.deposit;
    return address_header(outboxes->plan, node, queue->send.destination, queue->send.way,
                          &queue->header);
}

static bool are_alike(const struct send_queue *one, const struct send_queue *other)
{
    return one->first_hop.links == other->first_hop.links &&
           one->first_hop.fifos == other->first_hop.fifos &&
           one->header.dynamic == other->header.dynamic;
}

bool outbox_post(struct outboxes *outboxes, int node, uint32_t id)
{
    const struct plan *plan = outboxes->plan;
    struct outbox *outbox = &outboxes->nodes[node - outboxes->own.first];
    struct send_queue alone = {.header = offer_draw(plan, node, outbox->messages_posted++).header};
    int class = set_head(outboxes, node, id, &alone);
    alone.first_hop = first_hop_of(plan, node, outbox->wired_ports, class, &alone.header);

    struct send_queue *queue;
    TAILQ_FOREACH(queue, &outbox->queues, in_turn)
    if (are_alike(queue, &alone))
        return backlog_push(&queue->backlog, id);
    queue = malloc(sizeof *queue);
    if (!queue)
        return false;
    *queue = alone;
    TAILQ_INSERT_TAIL(&outbox->queues, queue, in_turn);
    return true;
}

static struct send_queue *first_ready(const struct outbox *outbox, unsigned open,
                                      int64_t offered_by)
{
    struct send_queue *queue = open ? TAILQ_FIRST(&outbox->queues) : NULL;
    while (queue && !(queue->first_hop.fifos & open && queue->send.cycle <= offered_by))
        queue = TAILQ_NEXT(queue, in_turn);
    return queue;
}

int64_t outbox_first_offer(const struct outboxes *outboxes, int node, unsigned open,
                           int64_t offered_by)
{
    const struct send_queue *queue =
        TAILQ_FIRST(&outboxes->nodes[node - outboxes->own.first].queues);
    int64_t first = NEVER;
    for (; open && queue && first > offered_by; queue = TAILQ_NEXT(queue, in_turn))
        if (queue->first_hop.fifos & open)
            first = MIN(first, queue->send.cycle);
    return first;
}

/* The reception group, and whether it is corrupted, are drawn for each packet. */
static struct segment cut_segment(const struct plan *plan, int node, int64_t index,
                                  const struct send_queue *queue)
{
    struct offer offer = offer_draw(plan, node, index);
    bool drawn_group = offer.header.group;
    offer.cycle = queue->send.cycle;
    offer.destination = queue->send.destination;
    offer.fifos = queue->first_hop.fifos;
    offer.header = queue->header;
    offer.header.chunks =
        (uint8_t)length_packet_chunks(queue->send.length, queue->send.packets_sent);
    offer.header.group = address_is_unordered(plan, &offer.header)
                             ? drawn_group
                             : address_flow_group(plan, node, &offer.header);
    return (struct segment){offer, queue->head, queue->send.packets_sent,
                            queue->send.packets_sent + 1 == length_packets(queue->send.length)};
}

bool outbox_take(struct outboxes *outboxes, int node, unsigned open, int64_t offered_by,
                 struct segment *segment)
{
    struct outbox *outbox = &outboxes->nodes[node - outboxes->own.first];
    struct send_queue *queue = first_ready(outbox, open, offered_by);
    if (!queue)
        return false;
    *segment = cut_segment(outboxes->plan, node, outbox->packets_sent++, queue);
    queue->send.packets_sent++;

    TAILQ_REMOVE(&outbox->queues, queue, in_turn);
    if (segment->is_last && queue->backlog.count == 0) {
        free_queue(queue);
        return true;
    }
    if (segment->is_last)
        set_head(outboxes, node, backlog_pop(&queue->backlog), queue);
    TAILQ_INSERT_TAIL(&outbox->queues, queue, in_turn);
    return true;
}
