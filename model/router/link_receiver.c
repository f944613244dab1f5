/* A reliable link's receiver: what follows a packet's last beat, in cycle t (SPEC K8 to K11). */
#include "model/router/network.h"

enum { NUMBER_DELAY = 2, VERDICT_DELAY = 3 }; /* both from t */

static bool is_bad(unsigned fate)
{
    return fate == FATE_POISONED || fate == FATE_CORRUPTED;
}

static struct queue *queue_at(struct link_end end, unsigned vc)
{
    return &end.network->routers[end.node].queues[queue_index(end.port, vc)];
}

/* SPEC K10, K11 */
static void count_refund(struct link *link, unsigned vc, uint8_t tokens)
{
    link->receiver.counts[vc] += tokens;
    link->acknowledger.due = true;
}

static void count_late_refund(struct link *link, int64_t now)
{
    if (link->receiver.refund_from > now)
        return;
    link->receiver.refund_from = NEVER;
    count_refund(link, link->receiver.refund_vc, link->receiver.refund_tokens);
}

void receiver_release(struct link_end end, const struct descriptor *packet)
{
    const struct network *network = end.network;
    struct link_receiver *receiver = &end.link->receiver;
    int64_t beats = packet->header.chunks * network->rules.chunk_beats;
    if (network->now < packet->stamp + cycles_to_end(&network->links, beats) + VERDICT_DELAY) {
        receiver->started_early = true;
        return;
    }
    count_late_refund(end.link, network->now);
    receiver->refund_from = network->now + 1;
    receiver->refund_vc = packet->header.vc;
    receiver->refund_tokens =
        tokens_charged(&network->rules, packet->header.vc, packet->header.chunks);
    link_review_by(end, receiver->refund_from);
}

/* Earlier bad packets have left, and later ones are still on the wire. */
static packet_handle unlink_first_bad(struct pool *pool, struct packet_list *list)
{
    packet_handle before = NO_PACKET;
    packet_handle *place = &list->head;
    while (pool->cargo[*place].kind == PACKET_REAL) {
        before = *place;
        place = &pool->descriptors[before].next;
    }
    packet_handle packet = *place;
    *place = pool->descriptors[packet].next;
    if (list->tail == packet)
        list->tail = before;
    return packet;
}

/* SPEC K9. A short packet is erased before it is present. */
static void erase(struct link_end end, unsigned vc)
{
    struct network *network = end.network;
    struct router *router = &network->routers[end.node];
    packet_handle packet = unlink_first_bad(&network->pool, &queue_at(end, vc)->packets);
    int64_t present_from = network->pool.descriptors[packet].stamp + network->rules.arrival_delay;
    pool_retire(&network->pool, packet);
    if (present_from >= network->now || --router->sources[end.port].present[vc] > 0)
        return;
    flip_occupied(&network->rules, router, end.port, vc);
    if (router->sources[end.port].aged)
        guard_refresh(network, network->now, end.node, end.port, vc);
}

static void act_on_verdict(struct link_end end)
{
    struct link_receiver *receiver = &end.link->receiver;
    if (is_bad(receiver->fate) && !receiver->started_early)
        erase(end, receiver->vc);
    if (receiver->fate == FATE_POISONED || (receiver->fate == FATE_GOOD && receiver->started_early))
        count_refund(end.link, receiver->vc,
                     tokens_charged(&end.network->rules, receiver->vc, receiver->chunks));
    end.link->acknowledger.due = true;
    receiver->started_early = false;
    receiver->fate = FATE_NONE;
}

void receiver_catch_up(struct link_end end)
{
    struct link_receiver *receiver = &end.link->receiver;
    int64_t now = end.network->now;
    count_late_refund(end.link, now);
    if (receiver->fate == FATE_NONE || now < receiver->end + NUMBER_DELAY)
        return;
    receiver->expected = number_after(receiver->expected, receiver->growth);
    receiver->growth = 0;
    if (now >= receiver->end + VERDICT_DELAY)
        act_on_verdict(end);
}

/* In cycle t + 1, which may be t + 3 of the packet before. */
void receiver_end_packet(struct link_end end, enum fate fate, unsigned vc, unsigned chunks)
{
    struct link_receiver *receiver = &end.link->receiver;
    receiver_catch_up(end);
    receiver->end = end.network->now - 1;
    receiver->fate = (uint8_t)fate;
    receiver->vc = (uint8_t)vc;
    receiver->chunks = (uint8_t)chunks;
    receiver->growth = fate == FATE_GOOD || fate == FATE_POISONED ? (uint8_t)chunks : 0;
    if (is_bad(fate)) {
        struct queue *queue = queue_at(end, vc);
        queue->ready_from = later(queue->ready_from, receiver->end + VERDICT_DELAY);
    }
    link_review_by(end, receiver->end + VERDICT_DELAY);
}

int64_t receiver_next_cycle(const struct link_receiver *receiver)
{
    return earlier(receiver->refund_from,
                   receiver->fate == FATE_NONE ? NEVER : receiver->end + VERDICT_DELAY);
}

uint16_t receiver_halted_vcs(const struct link_receiver *receiver)
{
    return is_bad(receiver->fate) ? (uint16_t)bit(receiver->vc) : 0;
}
