/* The link stage: it hands ends their frames, and reviews an end in each cycle in which something
 * happens to it. Acknowledgements, which join the two directions, are made here. */
#include "model/common/wiring.h"
#include "model/faults/noise.h"
#include "model/router/crossing.h"

enum { ACK_PAUSE = 2 }; /* SPEC K6 */

/* In less than a time-out a sender starts the rest of one round of retransmissions, new packets
 * that cannot yet be acknowledged, and another round. */
static size_t packets_on_wire(const struct links *links, const struct hardware *hardware,
                              int chunks)
{
    int64_t beats = hardware_beats(hardware, chunks);
    int64_t by_time = (cycles_to_end(links, beats) + 1) / beats;
    return (size_t)earlier(by_time, 3 * REPLAY_TOKENS / chunks) + 2;
}

void links_lay_out(struct links *links, struct arena *arena,
                   const struct network_settings *settings, size_t nodes)
{
    const struct hardware *hardware = &settings->hardware;
    size_t ends = nodes * PORTS;
    links->delay = settings->link_delay;
    links->trailer_beats = hardware_trailer_beats(hardware);
    links->gap_beats = hardware_gap_beats(hardware);
    links->ack_beats = hardware_ack_beats(hardware);
    links->timeout = link_timeout(settings);
    links->ack_slots =
        (size_t)(wiring_longest_delay(settings) / (links->ack_beats + ACK_PAUSE)) + 3;
    links->ends = arena_take(arena, ends, sizeof *links->ends);
    links->acks = arena_take(arena, ends * links->ack_slots, sizeof *links->acks);
    calendar_lay_out(&links->reviews, arena, ends);
    delay_line_lay_out(&links->ack_ends, arena, ends * links->ack_slots);
    for (int chunks = 1; chunks <= MAX_CHUNKS; chunks++)
        delay_line_lay_out(&links->packet_ends[chunks - 1], arena,
                           ends * packets_on_wire(links, hardware, chunks));
}

void links_boot(struct links *links, uint32_t node)
{
    const int64_t long_ago = -MAX_FRAME_BYTES * (int64_t)2;
    for (size_t port = 0; port < PORTS; port++)
        links->ends[(size_t)node * PORTS + port] =
            (struct link){.review_in = NEVER,
                          .sender = {.start = long_ago, .heard_from = NEVER},
                          .receiver = {.refund_from = NEVER},
                          .acknowledger = {.claimed = long_ago},
                          .failed_from = NEVER};
}

struct link_end link_end_at(struct network *network, uint32_t node, unsigned port)
{
    return (struct link_end){network, &network->links.ends[(size_t)node * PORTS + port], node,
                             port};
}

void link_review_by(struct link_end end, int64_t cycle)
{
    if (cycle >= end.link->review_in)
        return;
    end.link->review_in = cycle;
    calendar_set(&end.network->links.reviews, end.node * PORTS + end.port, cycle);
}

void link_set_flags(struct link_end end, unsigned flags)
{
    end.link->acknowledger.flags = (uint8_t)flags;
    link_review_by(end, end.network->now);
}

/* SPEC K6 */
static int64_t next_ack_claim(const struct links *links, const struct link *link)
{
    if (!link->acknowledger.due)
        return NEVER;
    return later(link->sender.free_from, link->acknowledger.claimed + links->ack_beats + ACK_PAUSE);
}

static void send_ack(struct link_end end, const struct ack *ack, uint16_t slot)
{
    struct network *network = end.network;
    struct links *links = &network->links;
    uint32_t neighbor = network->routers[end.node].neighbor[end.port];
    int64_t start = network->now + LINK_CLAIM_DELAY;
    if (neighbor == NO_NEIGHBOR || noise_first_error(network->settings, id_of(network, end.node),
                                                     (int)end.port, start + FRAME_DELAY) <
                                       links->ack_beats * network->settings->hardware.link_bytes)
        return;
    pass_ack(network, neighbor, end.port ^ 1, slot, ack);
    notify(network, LINE_ACK_ENDS,
           (struct notice){.cycle = start + links->delay + links->ack_beats + 1,
                           .node = neighbor,
                           .place = (uint8_t)(end.port ^ 1),
                           .vc = slot});
}

/* SPEC K11, K15 */
static void claim_ack(struct link_end end)
{
    const struct links *links = &end.network->links;
    struct link_acknowledger *own = &end.link->acknowledger;
    own->slot = own->slot + 1U < links->ack_slots ? (uint16_t)(own->slot + 1) : 0;
    struct ack *ack = &own->latest;
    ack->number = end.link->receiver.expected;
    ack->flags = own->told = own->gap ? 0 : own->flags;
    ack->poll = own->poll;
    memcpy(ack->counts, end.link->receiver.counts, sizeof ack->counts);
    own->claimed = end.network->now;
    own->gap = own->due = own->poll = false;
    sender_claim(end, links->ack_beats);
    send_ack(end, ack, own->slot);
}

/* SPEC K15, for a cycle in which no acknowledgement is claimed. */
static void watch_flags(struct link_acknowledger *own)
{
    own->due = own->due || own->gap || own->flags != own->told;
    own->gap = own->gap || (!own->flags && own->told);
}

static void review(struct link_end end)
{
    const struct links *links = &end.network->links;
    struct link *link = end.link;
    int64_t now = end.network->now;
    receiver_catch_up(end);
    bool expires = sender_catch_up(end);
    if (next_ack_claim(links, link) <= now) {
        claim_ack(end);
    } else {
        watch_flags(&link->acknowledger);
        if (link->sender.retransmitting && link->sender.free_from <= now)
            sender_claim_retransmission(end);
    }
    if (expires)
        sender_expire(end);

    int64_t next = earlier(sender_next_cycle(end), receiver_next_cycle(&link->receiver));
    bool untold =
        link->acknowledger.claimed == now && link->acknowledger.flags != link->acknowledger.told;
    link->review_in = NEVER;
    link_review_by(end,
                   untold ? now + 1 : later(now + 1, earlier(next, next_ack_claim(links, link))));
}

void link_stage(struct network *network)
{
    struct links *links = &network->links;
    const struct notice *notice;
    for (unsigned chunks = 1; chunks <= MAX_CHUNKS; chunks++)
        while ((notice = delay_line_take(&links->packet_ends[chunks - 1], network->now)))
            receiver_end_packet(link_end_at(network, notice->node, notice->place),
                                (enum fate)notice->tokens, notice->vc, chunks);
    while ((notice = delay_line_take(&links->ack_ends, network->now)))
        sender_hear(link_end_at(network, notice->node, notice->place),
                    ack_in_slot(links, notice->node, notice->place, notice->vc));
    for (uint32_t number; calendar_take(&links->reviews, network->now, &number);)
        review(link_end_at(network, number / PORTS, number % PORTS));
}

int64_t links_next_cycle(const struct links *links)
{
    int64_t next = earlier(calendar_next(&links->reviews), delay_line_next(&links->ack_ends));
    for (size_t size = 0; size < MAX_CHUNKS; size++)
        next = earlier(next, delay_line_next(&links->packet_ends[size]));
    return next;
}
