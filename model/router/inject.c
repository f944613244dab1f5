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
    const struct hardware *hardware = &network->settings->hardware;
    network->injectors[node].open =
        (uint16_t)(bit((unsigned)(hardware->inject_fifos + hardware->priority)) - 1);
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

/* What follows from the cycle of the header's last beat (SPEC G3, E2, Q4). */
static void take_header(struct network *network, uint32_t node, unsigned fifo,
                        struct descriptor *packet, uint8_t flags)
{
    const struct rules *rules = &network->rules;
    int64_t header_end =
        last_beat_sent(network, node, fifo, hardware_header_beats(&network->settings->hardware));
    if (flags) {
        network->injectors[node].bad_header_end[fifo] = header_end;
        network->injectors[node].bad_header_flags[fifo] = flags;
    }
    if (rules->cuts_through) {
        packet->stamp = header_end;
        delay_line_send(&network->promised_arrivals,
                        (struct notice){.cycle = header_end + rules->present_delay,
                                        .node = node,
                                        .place = (uint8_t)(PORTS + fifo)});
    }
    packet->header.age = (uint8_t)(age_clock(rules, packet->stamp) - age_clock(rules, header_end));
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
    int64_t last_beat = last_beat_sent(network, node, fifo, beats);
    *packet = (struct descriptor){.stamp = last_beat, .header = offered->header};
    if (!packet->header.hints)
        packet->header.hints = hardware_hints(&injector->boot, &offered->header);
    uint8_t flags = injected_header_flags(hardware, &injector->boot, &packet->header,
                                          PORTS + fifo == network->rules.priority_source);
    packet->is_malformed = flags;
    if (!flags)
        classify_packet(network, node, packet);
    if (flags || network->rules.has_ages || network->rules.cuts_through)
        take_header(network, node, fifo, packet, flags);

    list_append(&network->pool, &fifo_queue(network, node, fifo)->packets, handle);
    injector->open &= (uint16_t)~bit(fifo);
    injector->filling |= (uint16_t)bit(fifo);
    injector->held[fifo] += offered->header.chunks;
    review_fifo_in(network, last_beat + 1, node, fifo);
}

/* In the cycle after a packet's last beat, or after a start that made room. */
static void review_fifo(struct network *network, uint32_t node, unsigned fifo)
{
    const struct rules *rules = &network->rules;
    struct injector *injector = &network->injectors[node];
    if (injector->filling & bit(fifo)) {
        injector->filling &= (uint16_t)~bit(fifo);
        if (!rules->cuts_through)
            make_present(network, node, PORTS + fifo, 0, network->now - 1 + rules->present_delay);
    }
    if (injector->held[fifo] + rules->slot <= network->settings->hardware.fifo_tokens) {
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
    const struct rules *rules = &network->rules;
    struct injector *injector = &network->injectors[node];
    int64_t start = start_cycle(network);
    int64_t unhindered = later(packet->stamp + rules->present_delay + rules->start_delay,
                               injector->earliest_start[fifo]);
    workload_started(network->workload, start - unhindered);
    injector->earliest_start[fifo] =
        start + hardware_start_spacing(&network->settings->hardware, packet->header.chunks);
    injector->held[fifo] -= packet->header.chunks;
    if (!((injector->open | injector->filling) & bit(fifo)))
        review_fifo_in(network, start + 1, node, fifo);
}
