/* When a host writes a packet into its router, and when it reads. */
#include <sys/param.h>

#include "model/common/random.h"
#include "model/hosts/workload_state.h"
#include "model/traffic/address.h"

static struct packet make_packet(const struct workload *workload, int node,
                                 const struct offer *offer, int64_t now)
{
    return (struct packet){
        .id = (uint64_t)node + (uint64_t)workload->plan.nodes * (uint64_t)offer->index,
        .offered = offer->cycle,
        .source = node,
        .sender = node,
        .destination = offer->destination,
        .measured = now >= workload->window_start,
        .header = offer->header,
    };
}

static int choose_fifo(uint8_t *next_fifo, unsigned usable)
{
    unsigned ahead = usable >> *next_fifo << *next_fifo;
    int fifo = __builtin_ctz(ahead ? ahead : usable);
    *next_fifo = (uint8_t)(fifo + 1);
    return fifo;
}

/* No two queues share a FIFO, so their order decides nothing unless the host takes time. It then
 * serves its packets in the order of their offers. */
static struct offer *ready_head(const struct workload *workload, int node, int64_t offered_by,
                                unsigned open)
{
    struct offer *heads = heads_of(workload, node);
    struct offer *oldest = NULL;
    for (int queue = workload->plan.queues - 1; queue >= 0; queue--) {
        if (heads[queue].cycle > offered_by || !(open & heads[queue].fifos))
            continue;
        if (workload->plan.traffic->send_overhead == 0)
            return &heads[queue];
        if (!oldest || heads[queue].index < oldest->index)
            oldest = &heads[queue];
    }
    return oldest;
}

static void inject(struct workload *workload, int node, int64_t now, unsigned open,
                   const struct offer *offer, struct packet *packet, int *fifo)
{
    struct host *host = host_of(workload, node);
    *fifo = address_is_unordered(&workload->plan, &offer->header)
                ? choose_fifo(&host->next_fifo[offer->queue], open & offer->fifos)
                : __builtin_ctz(offer->fifos);
    *packet = make_packet(workload, node, offer, now);
    if (offer->malformed)
        corrupt_header(workload->plan.network, host->corruption_turn++, packet);
    else if (workload->relays &&
             address_stop(&workload->plan, &offer->header) != offer->destination)
        relays_count_sent(workload->relays, node);
    host->has_injected = true;
    workload->tally.packets.injected++;
    count_offer(workload, offer, &workload->tally.taken);
}

/* A packet is ready send_overhead cycles after its offer, and after the one before it. */
bool workload_take(struct workload *workload, int node, int64_t now, unsigned open,
                   struct packet *packet, int *fifo)
{
    struct packet_counts *counts = &workload->tally.packets;
    struct host *host = host_of(workload, node);
    int overhead = workload->plan.traffic->send_overhead;
    const struct job_clock *clock = &workload->clock;
    if (now >= clock->stops_at)
        checkpoint_if_drained(workload, now);
    bool runs = job_runs(clock, now);
    if (workload->outboxes && runs)
        posting_advance(workload, node, now - clock->lag);
    if (now < host->sends_from)
        return false;
    if (counts->held > 0 &&
        relays_take(workload->relays, node, now - overhead, open, packet, fifo)) {
        counts->held--;
        host->sends_from = now + overhead;
        return true;
    }
    if (!runs || now >= workload->plan.end ||
        (workload->relays && relays_pause(workload->relays, node, now)))
        return false;
    struct segment segment;
    if (workload->outboxes &&
        !outbox_take(workload->outboxes, node, open, now - clock->lag - overhead, &segment))
        return false;
    struct offer *offer =
        workload->outboxes ? &segment.offer : ready_head(workload, node, now - overhead, open);
    if (!offer)
        return false;
    inject(workload, node, now, open, offer, packet, fifo);
    host->sends_from = now + overhead;
    if (offer == &segment.offer)
        posting_label(workload, &segment, now, packet);
    else
        offer_advance(&workload->plan, node, offer);
    return true;
}

/* When the node offered a packet of its own for an open FIFO. Any cycle up to `offered_by` will do.
 */
static int64_t first_offer(const struct workload *workload, int node, int64_t offered_by,
                           unsigned open)
{
    if (workload->outboxes)
        return outbox_first_offer(workload->outboxes, node, open, offered_by);
    const struct offer *heads = heads_of(workload, node);
    int64_t first = NEVER;
    for (int queue = 0; queue < workload->plan.queues; queue++)
        if ((open & heads[queue].fifos) && heads[queue].cycle < first)
            first = heads[queue].cycle;
    return first;
}

static int64_t ready_from(const struct workload *workload, int node, int64_t offered)
{
    return offered == NEVER ? NEVER
                            : MAX(offered + workload->plan.traffic->send_overhead,
                                  host_of(workload, node)->sends_from);
}

static int64_t cycle_of(const struct workload *workload, int64_t time)
{
    return time == NEVER ? NEVER : time + workload->clock.lag;
}

/* While the network drains for a checkpoint, the first host and those that have work look in every
 * cycle whether it has. */
int64_t workload_next_take(const struct workload *workload, int node, int64_t now, unsigned open)
{
    const struct job_clock *clock = &workload->clock;
    bool pauses = workload->relays && relays_pause(workload->relays, node, now);
    int64_t from = pauses ? relays_next_credit(now) : now;
    int64_t offered =
        first_offer(workload, node, now - clock->lag - workload->plan.traffic->send_overhead, open);
    int64_t first = ready_from(workload, node, cycle_of(workload, offered));
    first = MAX(first, from) < workload->plan.end ? MAX(first, from) : NEVER;
    if (workload->tally.packets.held > 0) {
        int64_t relayed =
            ready_from(workload, node, relays_first_ready(workload->relays, node, open));
        first = MIN(first, relayed);
    }
    if (workload->outboxes) {
        int64_t due = cycle_of(workload, posting_next_due(workload, node));
        first = MIN(first, due);
    }
    if (first > clock->stops_at && (first != NEVER || node == 0) && !workload_done(workload, now))
        first = clock->stops_at;
    return MAX(first, MAX(now, clock->resumes_at));
}

static bool on_duty(uint64_t seed, int duty, int stream, int node, int64_t cycle)
{
    return duty == 100 ||
           random_percent(random_draw(seed, stream, node, (uint64_t)cycle).word[0], duty);
}

bool workload_sends(const struct workload *workload, int node, int fifo, int64_t cycle)
{
    return on_duty(workload->plan.network->seed, workload->plan.traffic->sender_duty,
                   STREAM_SENDER + fifo, node, cycle);
}

bool workload_receives(const struct workload *workload, int node, int fifo, int64_t cycle)
{
    return on_duty(workload->plan.network->seed, workload->plan.traffic->receiver_duty,
                   STREAM_RECEIVER + fifo, node, cycle);
}

int64_t workload_book_last_beat(struct workload *workload, int node, int fifo, int64_t cycle)
{
    struct receiver *receiver = &workload->receivers[node - workload->own.first];
    if (receiver->after_last_beat[fifo] <= cycle) {
        int64_t taken = MAX(cycle, receiver->free_from);
        receiver->after_last_beat[fifo] = taken + 1;
        receiver->free_from = taken + workload->plan.traffic->receive_overhead;
    }
    return workload_booked_last_beat(workload, node, fifo);
}

int64_t workload_booked_last_beat(const struct workload *workload, int node, int fifo)
{
    return workload->receivers[node - workload->own.first].after_last_beat[fifo] - 1;
}
