/* A reliable link's sender: its replay buffer, its timer, and the fate of each packet frame. */
#include "model/faults/noise.h"
#include "model/router/crossing.h"
#include "model/router/network.h"

static unsigned chunks_kept(const struct link_sender *sender)
{
    return (unsigned)(sender->next - sender->oldest) % SEQUENCE_NUMBERS;
}

/* SPEC K7 */
static bool replay_buffer_is_full(struct link_end end)
{
    return chunks_kept(&end.link->sender) + end.network->rules.slot > REPLAY_TOKENS;
}

static int64_t beats_of(struct link_end end, unsigned number)
{
    return end.link->kept.chunks[number % REPLAY_TOKENS] * end.network->rules.chunk_beats;
}

/* SPEC K5 */
static int64_t port_beats(struct link_end end, unsigned number)
{
    return beats_of(end, number) + end.network->links.trailer_beats + end.network->links.gap_beats;
}

/* SPEC K7 */
static struct target *publish_port(struct link_end end)
{
    const struct link_sender *sender = &end.link->sender;
    struct target *port = &end.network->routers[end.node].targets[end.port];
    port->free_from = replay_buffer_is_full(end) ? NEVER : sender->free_from;
    return port;
}

/* If it starts early next door, it runs on with the bytes that arrived (SPEC K9). */
static packet_handle corrupted_copy(struct link_end end, packet_handle packet)
{
    struct network *network = end.network;
    struct pool *pool = &network->pool;
    packet_handle copy = pool_copy(pool, packet, PACKET_CORRUPTED);
    if (!pool->wrecks)
        return copy;
    uint8_t flips[MAX_FRAME_BYTES];
    noise_flips(network->settings, id_of(network, end.node), (int)end.port,
                network->now + FRAME_DELAY, flips);
    pool_write_bytes(pool, packet, pool->wrecks[copy].bytes);
    for (size_t at = 0; at < MAX_PACKET_BYTES; at++)
        pool->wrecks[copy].bytes[at] ^= flips[at];
    return copy;
}

/* Puts an accepted packet, or a corrupted copy of it, into its queue next door (SPEC K8, K9). */
static enum fate hand_over(struct link_end end, uint32_t neighbor, bool corrupted, unsigned *vc)
{
    struct network *network = end.network;
    struct link_sender *sender = &end.link->sender;
    packet_handle *kept = &end.link->kept.packets[sender->starting % REPLAY_TOKENS];
    packet_handle packet = corrupted ? corrupted_copy(end, *kept) : *kept;
    const struct header *header = &network->pool.descriptors[packet].header;
    bool good = network->pool.cargo[packet].kind == PACKET_REAL;
    if (!corrupted) {
        *kept = NO_PACKET;
        sender->to_accept = number_after(sender->to_accept, header->chunks);
    }
    *vc = header->vc;
    enqueue(network, neighbor, end.port ^ 1, *vc, packet);
    int64_t last_cycle = cycles_to_end(&network->links, beats_of(end, sender->starting)) + 2;
    if (good || network->rules.arrival_delay <= last_cycle)
        announce_arrival(network, neighbor, end.port ^ 1, *vc);
    if (corrupted)
        return FATE_CORRUPTED;
    return good ? FATE_GOOD : FATE_POISONED;
}

/* The frame of the packet `starting` starts in this cycle. */
static void transmit(struct link_end end)
{
    struct network *network = end.network;
    const struct link_sender *sender = &end.link->sender;
    uint32_t neighbor = network->routers[end.node].neighbor[end.port];
    int first_error = noise_first_error(network->settings, id_of(network, end.node), (int)end.port,
                                        network->now + FRAME_DELAY);
    if (neighbor == NO_NEIGHBOR || first_error < HEADER_BYTES)
        return;
    int64_t beats = beats_of(end, sender->starting);
    int64_t bytes = (beats + network->links.trailer_beats) * network->settings->hardware.link_bytes;
    unsigned vc = 0;
    enum fate fate = sender->starting == sender->to_accept
                         ? hand_over(end, neighbor, first_error < bytes, &vc)
                         : FATE_OUT_OF_TURN;
    unsigned chunks = end.link->kept.chunks[sender->starting % REPLAY_TOKENS];
    notify(network, LINE_PACKET_ENDS + chunks - 1,
           (struct notice){.cycle = network->now + cycles_to_end(&network->links, beats) + 1,
                           .node = neighbor,
                           .place = (uint8_t)(end.port ^ 1),
                           .vc = (uint16_t)vc,
                           .tokens = (uint8_t)fate});
}

void sender_start(struct link_end end, packet_handle packet)
{
    struct network *network = end.network;
    struct link_sender *sender = &end.link->sender;
    const struct header *header = &network->pool.descriptors[packet].header;
    if (network->pool.cargo[packet].kind == PACKET_CORRUPTED)
        network->pool.cargo[packet].kind = PACKET_POISONED;
    end.link->kept.packets[sender->next % REPLAY_TOKENS] = packet;
    end.link->kept.chunks[sender->next % REPLAY_TOKENS] = header->chunks;
    sender->lacking_tokens += tokens_charged(&network->rules, header->vc, header->chunks);
    sender->start = network->now;
    sender->starting = sender->next;
    sender->next = number_after(sender->next, header->chunks);
    sender->free_from =
        network->now + port_beats(end, sender->starting) - network->rules.start_delay;
    publish_port(end)->claimed = false;
    transmit(end);
    link_review_by(end, network->now);
}

/* SPEC K12, in cycle t + 1. */
void sender_hear(struct link_end end, const struct ack *ack)
{
    struct link_sender *sender = &end.link->sender;
    int64_t now = end.network->now;
    if (ack->number != sender->oldest || chunks_kept(sender) == 0) {
        sender->restarted = now;
        sender->expiries = 0;
    }
    if (ack->flags != sender->held_flags)
        guard_hold(end.network, now + 1, end.node, end.port, ack->flags);
    sender->heard = *ack;
    sender->heard_from = now + 1;
    link_review_by(end, now + 1);
}

/* SPEC K12, in cycle t + 2. */
static void take_ack(struct link_end end)
{
    struct network *network = end.network;
    struct link_sender *sender = &end.link->sender;
    bool was_full = replay_buffer_is_full(end);
    sender->heard_from = NEVER;
    sender->oldest = sender->heard.number;
    sender->held_flags = sender->heard.flags;
    end.link->acknowledger.due |= sender->heard.poll;
    if (was_full)
        wake_waiters(network, end.node, publish_port(end));
    for (unsigned vc = 0; vc < MAX_VCS; vc++) {
        uint8_t gain = (uint8_t)(sender->heard.counts[vc] - sender->counted[vc]);
        if (!gain)
            continue;
        sender->counted[vc] = sender->heard.counts[vc];
        sender->lacking_tokens -= gain;
        return_tokens(network, end.node, end.port, vc, gain);
    }
}

/* SPEC K13. Gives whether the timer expires in this cycle. */
static bool run_timer(struct link_sender *sender, int64_t now, int64_t timeout)
{
    if (!sender->waiting)
        sender->restarted = later(sender->restarted, now - 1);
    sender->waiting = chunks_kept(sender) > 0 || sender->lacking_tokens > 0 || sender->held_flags;
    if (!sender->waiting || (sender->start == now && sender->starting == sender->oldest))
        sender->restarted = now;
    return now == sender->restarted + timeout;
}

bool sender_catch_up(struct link_end end)
{
    struct link_sender *sender = &end.link->sender;
    int64_t now = end.network->now;
    if (sender->heard_from == now)
        take_ack(end);
    if (sender->retransmission_claimed && sender->start == now) {
        sender->retransmission_claimed = false;
        workload_retried(end.network->workload);
        transmit(end);
    }
    return run_timer(sender, now, end.network->links.timeout);
}

/* SPEC K6 */
void sender_claim(struct link_end end, int64_t beats)
{
    end.link->sender.free_from = end.network->now + beats;
    publish_port(end)->claimed = true;
}

void sender_claim_retransmission(struct link_end end)
{
    struct link_sender *sender = &end.link->sender;
    sender->retransmission_claimed = true;
    sender->start = end.network->now + LINK_CLAIM_DELAY;
    sender->starting = sender->to_retransmit;
    sender->to_retransmit =
        number_after(sender->starting, end.link->kept.chunks[sender->starting % REPLAY_TOKENS]);
    sender->retransmitting = sender->to_retransmit != sender->next;
    sender_claim(end, port_beats(end, sender->starting));
}

/* SPEC K13, K14 */
void sender_expire(struct link_end end)
{
    struct link_sender *sender = &end.link->sender;
    sender->restarted = end.network->now;
    if (chunks_kept(sender) > 0) {
        sender->retransmitting = true;
        sender->to_retransmit = sender->oldest;
    } else {
        end.link->acknowledger.due = true;
        end.link->acknowledger.poll = true;
    }
    if (sender->expiries < LINK_TRIES && ++sender->expiries == LINK_TRIES)
        end.link->failed_from = earlier(end.link->failed_from, end.network->now + 1);
}

int64_t sender_next_cycle(struct link_end end)
{
    const struct link_sender *sender = &end.link->sender;
    int64_t next = sender->heard_from;
    if (sender->waiting)
        next = earlier(next, sender->restarted + end.network->links.timeout);
    if (sender->retransmission_claimed)
        next = earlier(next, sender->start);
    return sender->retransmitting ? earlier(next, sender->free_from) : next;
}

bool link_is_at_rest(const struct network *network, const struct link *link)
{
    const struct link_sender *sender = &link->sender;
    int64_t beats =
        link->kept.chunks[sender->starting % REPLAY_TOKENS] * network->rules.chunk_beats;
    return chunks_kept(sender) == 0 && sender->lacking_tokens == 0 && !sender->retransmitting &&
           sender->start + FRAME_DELAY + beats + network->links.trailer_beats <= network->now;
}
