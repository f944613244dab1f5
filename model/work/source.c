#include "source.h"

#include <math.h>

#include "pattern.h"
#include "random.h"

/* Time is kept in fixed point, so that a gap far below a cycle still counts after 10^12 cycles. */
enum { CLOCK_FRACTION_BITS = 20 };

struct plan plan_make(const struct settings *settings, const struct trace *trace)
{
    struct plan plan = {
        .settings = settings,
        .trace = trace,
        .nodes = geometry_nodes(&settings->geometry),
        .end = settings_are_steady(settings) ? settings->warmup + settings->cycles : NEVER,
    };
    int total = 0;
    for (int chunks = 1; chunks <= MAX_CHUNKS; chunks++) {
        if (settings->chunk_sizes >> (chunks - 1) & 1) {
            plan.sizes[plan.size_count++] = (uint8_t)chunks;
            total += chunks;
        }
    }
    plan.mean_chunks = (double)total / plan.size_count;
    double mean_beats = plan.mean_chunks * hardware_beats(&settings->hardware, 1);
    plan.mean_gap = settings->load > 0 ? mean_beats / settings->load : INFINITY;
    return plan;
}

static int64_t alltoall_packets(const struct plan *plan)
{
    return (int64_t)plan->settings->packets * (plan->nodes - 1);
}

struct amount plan_finite_offers(const struct plan *plan, int node, int64_t until)
{
    struct amount amount = {0};
    if (plan->settings->traffic.pattern == PATTERN_ALLTOALL) {
        amount.packets = until > 0 ? alltoall_packets(plan) : 0;
        amount.chunks = (double)amount.packets * plan->mean_chunks;
        return amount;
    }
    const struct trace *trace = plan->trace;
    for (uint32_t at = trace->first[node]; at < trace->first[node + 1]; at++) {
        const struct message *message = &trace->messages[at];
        if ((int64_t)message->cycle >= until)
            break;
        amount.packets += message_packets(message);
        amount.chunks += (double)message_chunks(message);
    }
    return amount;
}

/* A Poisson process: the gaps are exponential. */
static void step_steady(const struct plan *plan, int node, struct draw draw, struct offer *offer)
{
    double gap = -log((draw.word[0] + 0.5) * 0x1p-32) * plan->mean_gap;
    offer->cycle = NEVER;
    if (gap >= (double)plan->end)
        return;
    offer->clock += (int64_t)(gap * (1 << CLOCK_FRACTION_BITS));
    if (offer->clock >> CLOCK_FRACTION_BITS < plan->end)
        offer->cycle = offer->clock >> CLOCK_FRACTION_BITS;
    if (plan->settings->traffic.pattern == PATTERN_UNIFORM)
        offer->destination = random_below(draw.word[1], plan->nodes);
    else if (offer->index == 0)
        offer->destination = pattern_fixed_destination(plan->settings, node);
}

static void step_alltoall(const struct plan *plan, int node, struct offer *offer)
{
    if (offer->index < alltoall_packets(plan))
        offer->destination = pattern_alltoall_destination(plan->settings, node, offer->index);
    else
        offer->cycle = NEVER;
}

static void step_trace(const struct trace *trace, int node, struct offer *offer)
{
    uint32_t at = trace->first[node] + offer->message;
    if (at == trace->first[node + 1]) {
        offer->cycle = NEVER;
        return;
    }
    const struct message *message = &trace->messages[at];
    offer->cycle = (int64_t)message->cycle;
    offer->destination = (int32_t)message->destination;
    offer->chunks = (uint8_t)message_packet_chunks(message, offer->packet);
    if (++offer->packet == message_packets(message)) {
        offer->message++;
        offer->packet = 0;
    }
}

/* Moves to the node's next packet, and tells whether that is a priority packet. One draw serves
 * all of a packet's choices, the small ones with half a word each. */
static bool step(const struct plan *plan, int node, struct offer *offer)
{
    const struct settings *settings = plan->settings;
    offer->index++;
    struct draw draw = random_draw(settings->seed, STREAM_PACKET, node, (uint64_t)offer->index);
    offer->chunks = plan->sizes[random_below(draw.word[2], plan->size_count)];
    offer->malformed = random_percent(draw.word[3], settings->malformed_share);
    bool adaptive = settings->routing == ROUTING_MIXED ? draw.word[3] & 1
                                                       : settings->routing == ROUTING_ADAPTIVE;
    offer->dynamic = adaptive && !offer->priority;

    if (settings_are_steady(settings))
        step_steady(plan, node, draw, offer);
    else if (settings->traffic.pattern == PATTERN_ALLTOALL)
        step_alltoall(plan, node, offer);
    else
        step_trace(plan->trace, node, offer);
    return random_percent(draw.word[2] << 16, settings->priority_share);
}

void offer_advance(const struct plan *plan, int node, struct offer *offer)
{
    bool priority;
    do
        priority = step(plan, node, offer);
    while (priority != offer->priority && offer->cycle != NEVER);
}

struct offer offer_first(const struct plan *plan, int node, bool priority)
{
    struct offer offer = {.index = -1, .priority = priority};
    bool stays_empty = plan->settings->priority_share == (priority ? 0 : 100);
    if (stays_empty)
        offer.cycle = NEVER;
    else
        offer_advance(plan, node, &offer);
    return offer;
}
