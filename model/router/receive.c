/* The reception FIFOs and the hosts that drain them (SPEC D1, D2, K9, K10). */
#include "model/router/network.h"

/* The cycle in which the last of `beats` beats is taken, if the first appears in cycle `first`.
 * The others cross the switch one a cycle, so none keeps the receiver waiting. */
static int64_t last_beat_taken(const struct network *network, uint32_t node, unsigned fifo,
                               int64_t first, int64_t beats)
{
    if (!network->receivers_pause)
        return first + beats - 1;
    int64_t cycle = first - 1;
    for (int64_t taken = 0; taken < beats;)
        taken += workload_receives(network->workload, id_of(network, node), (int)fifo, ++cycle);
    return cycle;
}

void receive_packet(struct network *network, uint32_t node, unsigned fifo, packet_handle packet)
{
    uint32_t number = node * MAX_RECEIVE_PORTS + fifo;
    struct packet_list *list = &network->receiving[number];
    struct descriptor *descriptor = &network->pool.descriptors[packet];
    int64_t beats = descriptor->header.chunks * network->rules.chunk_beats;
    int64_t first =
        start_cycle(network) + RECEPTION_DELAY + (network->rules.reliable ? beats - 1 : 0);
    network->pool.cargo[packet].shows_from = first;
    if (list->head != NO_PACKET)
        first = later(first, network->pool.descriptors[list->tail].stamp + 1);
    descriptor->stamp = last_beat_taken(network, node, fifo, first, beats);
    if (list->head == NO_PACKET)
        calendar_set(&network->deliveries, number, descriptor->stamp);
    list_append(&network->pool, list, packet);
}

/* It never shows, and only borrows tokens. The FIFO starts no other packet before they are back. */
void receive_bad_packet(struct network *network, uint32_t node, unsigned fifo, uint8_t chunks)
{
    uint32_t number = node * MAX_RECEIVE_PORTS + fifo;
    network->purged_chunks[number] = chunks;
    calendar_set(&network->purges, number, network->now + chunks * network->rules.chunk_beats);
}

static void deliver_oldest(struct network *network, uint32_t number)
{
    struct packet_list *list = &network->receiving[number];
    uint32_t node = number / MAX_RECEIVE_PORTS;
    packet_handle packet = list_take_head(&network->pool, list);
    const struct descriptor *descriptor = &network->pool.descriptors[packet];
    const struct cargo *cargo = &network->pool.cargo[packet];
    int id = id_of(network, node);
    if (cargo->kind == PACKET_DEPOSITED
            ? workload_deposited(network->workload, &cargo->packet, id, network->now)
            : workload_delivered(network->workload, &cargo->packet, id, descriptor->hops,
                                 network->now))
        inject_plan(network, node, network->now + 1);
    delay_line_send(&network->reception_refunds,
                    (struct notice){.cycle = network->now + 1,
                                    .node = node,
                                    .place = (uint8_t)(PORTS + number % MAX_RECEIVE_PORTS),
                                    .tokens = descriptor->header.chunks});
    pool_give_back(&network->pool, packet);
    if (list->head == NO_PACKET)
        return;
    struct descriptor *next = &network->pool.descriptors[list->head];
    if (network->receivers_take_time) /* so its stamp may have counted on an earlier cycle */
        next->stamp =
            last_beat_taken(network, node, number % MAX_RECEIVE_PORTS,
                            later(network->pool.cargo[list->head].shows_from, network->now + 1),
                            next->header.chunks * network->rules.chunk_beats);
    calendar_set(&network->deliveries, number, next->stamp);
}

/* The calendar has no order within a cycle, so this first books the lower FIFOs that are due. */
static bool waits_for_host(struct network *network, uint32_t number)
{
    uint32_t node = number / MAX_RECEIVE_PORTS;
    int64_t taken = network->now;
    for (uint32_t fifo = 0; fifo <= number % MAX_RECEIVE_PORTS; fifo++) {
        packet_handle head = network->receiving[node * MAX_RECEIVE_PORTS + fifo].head;
        if (head != NO_PACKET && network->pool.descriptors[head].stamp <= network->now)
            taken = workload_book_last_beat(network->workload, id_of(network, node), (int)fifo,
                                            network->now);
    }
    if (taken > network->now)
        calendar_set(&network->deliveries, number, taken);
    return taken > network->now;
}

void deliver_stage(struct network *network)
{
    uint32_t number;
    while (calendar_take(&network->deliveries, network->now, &number))
        if (!network->receivers_take_time || !waits_for_host(network, number))
            deliver_oldest(network, number);
    while (network->rules.reliable && calendar_take(&network->purges, network->now, &number))
        return_tokens(network, number / MAX_RECEIVE_PORTS, PORTS + number % MAX_RECEIVE_PORTS, 0,
                      network->purged_chunks[number]);
}
