/* The injection FIFOs and the hosts that fill them (SPEC I1 to I3). */
#include "model/router/header_check.h"
#include "model/router/network.h"

static struct queue *fifo_queue(struct network *network, uint32_t node, unsigned fifo)
{
    return &network->routers[node].queues[queue_index(PORTS + fifo, 0)];
}

static void review_fifo_in(struct network *network, int64_t cycle, uint32_t node, unsigned fifo)
{
    calendar_set(&network->injections, node * MAX_INJECT_PORTS + fifo, cycle);
}

void inject_plan(struct network *network, uint32_t node, int64_t from)
{
    unsigned open = network->injectors[node].open;
    calendar_set(&network->senders, node,
                 workload_next_take(network->workload, id_of(network, node), from, open));
}

void inject_boot(struct network *network, uint32_t node)
{
    network->injectors[node].open =
        (uint16_t)(bit((unsigned)network->settings->hardware.inject_fifos + 1) - 1);
    inject_plan(network, node, 0);
}

/* The cycle in which the last of `beats` beats is taken, if the first is taken now. */
static int64_t last_beat_sent(const struct network *network, uint32_t node, unsigned fifo,
                              int64_t beats)
{
    int64_t cycle = network->now;
    if (!network->senders_pause)
        return cycle + beats - 1;
    for (int64_t sent = 1; sent < beats;)
        sent += workload_sends(network->workload, id_of(network, node), (int)fifo, ++cycle);
    return cycle;
}

static void take_packet(struct network *network, uint32_t node, unsigned fifo,
                        const struct packet *offered)
{
    const struct hardware *hardware = &network->settings->hardware;
    struct injector *injector = &network->injectors[node];
    packet_handle handle = pool_take(&network->pool);
    struct descriptor *packet = &network->pool.descriptors[handle];
    int64_t beats = offered->header.chunks * network->rules.chunk_beats;
    network->pool.cargo[handle] = (struct cargo){.packet = *offered, .kind = PACKET_REAL};
    *packet = (struct descriptor){.stamp = last_beat_sent(network, node, fifo, beats),
                                  .header = offered->header};
    if (!packet->header.hints)
        packet->header.hints = hardware_hints(&injector->boot, &offered->header);
    packet->flags = injected_header_flags(hardware, &injector->boot, &packet->header,
                                          PORTS + fifo == network->rules.priority_source);
    if (packet->flags)
        injector->bad_header_end[fifo] =
            last_beat_sent(network, node, fifo, hardware_header_beats(hardware));
    else
        classify_packet(network, node, packet);

    list_append(&network->pool, &fifo_queue(network, node, fifo)->packets, handle);
    injector->open &= (uint16_t)~bit(fifo);
    injector->filling |= (uint16_t)bit(fifo);
    injector->held[fifo] += offered->header.chunks;
    review_fifo_in(network, packet->stamp + 1, node, fifo);
}

/* In the cycle after a packet's last beat, or after a start that made room. */
static void review_fifo(struct network *network, uint32_t node, unsigned fifo)
{
    struct injector *injector = &network->injectors[node];
    if (injector->filling & bit(fifo)) {
        injector->filling &= (uint16_t)~bit(fifo);
        make_present(network, node, PORTS + fifo, 0, network->now - 1 + PRESENT_DELAY);
    }
    if (injector->held[fifo] <= MAX_HELD_WHILE_READY) {
        injector->open |= (uint16_t)bit(fifo);
        inject_plan(network, node, network->now);
    }
}

static void serve_sender(struct network *network, uint32_t node)
{
    struct packet offered;
    int fifo;
    while (workload_take(network->workload, id_of(network, node), network->now,
                         network->injectors[node].open, &offered, &fifo))
        take_packet(network, node, (unsigned)fifo, &offered);
    inject_plan(network, node, network->now + 1);
}

void inject_stage(struct network *network)
{
    uint32_t timer;
    while (calendar_take(&network->injections, network->now, &timer))
        review_fifo(network, timer / MAX_INJECT_PORTS, timer % MAX_INJECT_PORTS);
    while (calendar_take(&network->senders, network->now, &timer))
        serve_sender(network, timer);
}

void inject_release(struct network *network, uint32_t node, unsigned fifo,
                    const struct descriptor *packet)
{
    struct injector *injector = &network->injectors[node];
    int64_t unhindered =
        later(packet->stamp + PRESENT_DELAY + START_DELAY, injector->earliest_start[fifo]);
    workload_started(network->workload, network->now - unhindered);
    injector->earliest_start[fifo] =
        network->now + queue_spacing(packet->header.chunks * network->rules.chunk_beats);
    injector->held[fifo] -= packet->header.chunks;
    if (!((injector->open | injector->filling) & bit(fifo)))
        review_fifo_in(network, network->now + 1, node, fifo);
}
