#include "model/traffic/relay.h"

#include <stdlib.h>
#include <sys/param.h>
#include <sys/queue.h>

#include "model/traffic/address.h"

/* The sources share MOST_UNDER_WAY relayed packets evenly, but each gets enough to fill a link.
 * They learn of arrivals every CREDIT_PERIOD cycles, so that no engine has to wake them for one. */
enum { MOST_UNDER_WAY = 1 << 18, LEAST_WINDOW = 64, CREDIT_PERIOD = 64 };

struct held {
    TAILQ_ENTRY(held) links;
    int64_t ready;
    struct packet packet;
};

TAILQ_HEAD(line, held);

struct relay {
    unsigned waiting; /* the FIFOs whose lines are in use */
    struct line lines[MAX_INJECT_PORTS];

    /* As a source. */
    int under_way; /* with the next */
    int arrived;   /* which it knows of from `known_from` on */
    int64_t known_from;
};

struct relays {
    const struct plan *plan;
    struct span own;
    struct relay nodes[];
};

size_t relays_node_bytes(void)
{
    return sizeof(struct relay);
}

struct relays *relays_new(const struct plan *plan, struct span own)
{
    struct relays *relays = calloc(1, sizeof *relays + (size_t)own.count * sizeof(struct relay));
    if (relays)
        *relays = (struct relays){plan, own};
    return relays;
}

void relays_free(struct relays *relays)
{
    if (!relays)
        return;
    for (int node = relays->own.first; span_has(relays->own, node); node++)
        while (relays_take(relays, node, NEVER, ~0U, &(struct packet){0}, &(int){0}))
            continue;
    free(relays);
}

/* Packets of one cycle line up by their ids, in whatever order they are reported. */
static void line_up(struct line *line, struct held *held)
{
    struct held *ahead = TAILQ_LAST(line, line);
    while (ahead && ahead->ready == held->ready && ahead->packet.id > held->packet.id)
        ahead = TAILQ_PREV(ahead, line, links);
    if (ahead)
        TAILQ_INSERT_AFTER(line, ahead, held, links);
    else
        TAILQ_INSERT_HEAD(line, held, links);
}

bool relays_hold(struct relays *relays, const struct packet *packet, int node, int hops,
                 int64_t cycle)
{
    struct held *held = malloc(sizeof *held);
    if (!held)
        return false;
    *held = (struct held){.ready = cycle + 1, .packet = *packet};
    held->packet.sender = node;
    held->packet.earlier_hops = (uint16_t)(packet->earlier_hops + hops);
    struct header *header = &held->packet.header;
    *header = (struct header){.chunks = packet->header.chunks,
                              .vc = packet->header.vc == PRIORITY_VC ? PRIORITY_VC : ESCAPE_VC};
    int queue = address_header(relays->plan, node, packet->destination, HINTS_AUTO, header);
    int fifo = address_flow(relays->plan, node, queue, header);

    struct relay *relay = &relays->nodes[node - relays->own.first];
    if (!(relay->waiting >> fifo & 1))
        TAILQ_INIT(&relay->lines[fifo]);
    relay->waiting |= 1U << fifo;
    line_up(&relay->lines[fifo], held);
    return true;
}

bool relays_take(struct relays *relays, int node, int64_t now, unsigned open, struct packet *packet,
                 int *fifo)
{
    struct relay *relay = &relays->nodes[node - relays->own.first];
    for (unsigned fifos = open & relay->waiting; fifos; fifos &= fifos - 1) {
        struct line *line = &relay->lines[__builtin_ctz(fifos)];
        struct held *held = TAILQ_FIRST(line);
        if (held->ready > now)
            continue;
        *packet = held->packet;
        *fifo = __builtin_ctz(fifos);
        TAILQ_REMOVE(line, held, links);
        free(held);
        if (TAILQ_EMPTY(line))
            relay->waiting &= ~(1U << *fifo);
        return true;
    }
    return false;
}

int64_t relays_first_ready(const struct relays *relays, int node, unsigned open)
{
    const struct relay *relay = &relays->nodes[node - relays->own.first];
    int64_t first = NEVER;
    for (unsigned fifos = open & relay->waiting; fifos; fifos &= fifos - 1)
        first = MIN(first, TAILQ_FIRST(&relay->lines[__builtin_ctz(fifos)])->ready);
    return first;
}

void relays_count_sent(struct relays *relays, int source)
{
    relays->nodes[source - relays->own.first].under_way++;
}

void relays_count_arrival(struct relays *relays, int source, int64_t cycle)
{
    struct relay *relay = &relays->nodes[source - relays->own.first];
    if (cycle >= relay->known_from) {
        relay->under_way -= relay->arrived;
        relay->arrived = 0;
        relay->known_from = roundup(cycle + 1, CREDIT_PERIOD);
    }
    relay->arrived++;
}

bool relays_pause(const struct relays *relays, int source, int64_t now)
{
    const struct relay *relay = &relays->nodes[source - relays->own.first];
    int under_way = relay->under_way - (now >= relay->known_from ? relay->arrived : 0);
    return under_way >= LEAST_WINDOW && under_way >= MOST_UNDER_WAY / relays->plan->nodes;
}

int64_t relays_next_credit(int64_t now)
{
    return roundup(now, CREDIT_PERIOD);
}
