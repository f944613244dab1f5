#include "model/traffic/source.h"

#include <math.h>

#include "model/common/random.h"
#include "model/topology/dragonfly.h"
#include "model/traffic/address.h"
#include "model/traffic/pattern.h"

/* Time is kept in fixed point, so that a gap far below a cycle still counts after 10^12 cycles. */
enum { CLOCK_FRACTION_BITS = 20 };

enum { NO_QUEUE = -1 };

static bool has_one_aim(const struct plan *plan, const struct offer *offer)
{
    return pattern_is_fixed(plan->traffic->pattern) && offer->role == FOREGROUND;
}

static int live_node(const struct plan *plan, int index)
{
    return plan->fault_map ? plan->fault_map->live[index] : index;
}

static double exponential(uint32_t word)
{
    return -log((word + 0.5) * 0x1p-32);
}

/* A source that is off at the start first waits for the rest of its pause. */
static double draw_gap(const struct plan *plan, const struct bursts *bursts, int node,
                       uint32_t word, const struct offer *offer)
{
    const struct traffic_settings *traffic = plan->traffic;
    if (traffic->burst_duty == 100)
        return exponential(word) * bursts->short_gap;
    struct draw draw = random_draw(plan->network->seed, STREAM_BURST, node, (uint64_t)offer->index);
    bool is_short = draw.word[0] * 0x1p-32 < bursts->short_share;
    double gap = exponential(word) * (is_short ? bursts->short_gap : bursts->long_gap);
    if (offer->index > 0 || random_percent(draw.word[1], traffic->burst_duty))
        return gap;
    return gap + exponential(draw.word[2]) * traffic->burst_cycles * (100 - traffic->burst_duty) /
                     traffic->burst_duty;
}

static void wait_for(const struct plan *plan, double gap, struct offer *offer)
{
    offer->cycle = NEVER;
    if (gap >= (double)plan->end)
        return;
    offer->clock += (int64_t)(gap * (1 << CLOCK_FRACTION_BITS));
    if (offer->clock >> CLOCK_FRACTION_BITS < plan->end)
        offer->cycle = offer->clock >> CLOCK_FRACTION_BITS;
}

void offer_advance_flow(const struct plan *plan, uint32_t flow, struct offer *offer)
{
    struct bursts bursts = plan_bursts(plan, plan->flows.flows[flow].load);
    struct draw draw =
        random_draw(plan->network->seed, STREAM_FLOW, (int)flow, (uint64_t)++offer->index);
    offer->header.chunks = plan->sizes[random_below(draw.word[1], plan->size_count)];
    wait_for(plan, draw_gap(plan, &bursts, (int)flow, draw.word[0], offer), offer);
}

static void step_steady(const struct plan *plan, int node, struct draw draw, struct offer *offer)
{
    wait_for(plan, draw_gap(plan, &plan->bursts[offer->role], node, draw.word[0], offer), offer);
    if (!has_one_aim(plan, offer))
        offer->aim = live_node(plan, random_below(draw.word[1], plan->live_nodes));
}

static void step_finite(const struct plan *plan, int node, struct offer *offer)
{
    bool to_all = plan->traffic->pattern == PATTERN_ALLTOALL;
    if (offer->index >= (int64_t)plan->traffic->packets * (to_all ? plan->nodes - 1 : 1))
        offer->cycle = NEVER;
    else if (to_all)
        offer->aim = pattern_alltoall_destination(plan->network, node, offer->index);
}

/* Keeps the first coordinate of `aim` that differs from the node's, from `dimension` on. */
static int onto_line(const struct geometry *geometry, int node, int aim, int dimension)
{
    struct place place = geometry_place(geometry, node);
    struct place to = geometry_place(geometry, aim);
    for (int tries = 1; tries < DIMENSIONS && place.at[dimension] == to.at[dimension]; tries++)
        dimension = (dimension + 1) % DIMENSIONS;
    place.at[dimension] = to.at[dimension];
    return geometry_node(geometry, place);
}

bool offer_draw_deposit(const struct network_settings *network,
                        const struct traffic_settings *traffic, int node, int64_t index,
                        int32_t *destination)
{
    struct draw draw = random_draw(network->seed, STREAM_DEPOSIT, node, (uint64_t)index);
    if (!random_percent(draw.word[0], traffic->deposit_share))
        return false;
    *destination =
        onto_line(&network->geometry, node, *destination, random_below(draw.word[1], DIMENSIONS));
    return true;
}

static int sort_packet(const struct plan *plan, int node, int destination, struct header *header)
{
    if (fault_map_separates(plan->fault_map, node, destination))
        return fault_map_is_dead(plan->fault_map, destination) ? NO_QUEUE : QUEUE_UNREACHABLE;
    return address_header(plan, node, destination, HINTS_AUTO, header);
}

/* One draw serves all of a packet's usual choices, the small ones with part of a word each. */
static struct draw draw_header(const struct plan *plan, int node, struct offer *offer)
{
    const struct network_settings *network = plan->network;
    const struct traffic_settings *traffic = plan->traffic;
    struct draw draw = random_draw(network->seed, STREAM_PACKET, node, (uint64_t)offer->index);
    bool priority = random_percent(draw.word[2] << 16, traffic->priority_share);
    bool adaptive =
        network->routing == ROUTING_MIXED ? draw.word[3] & 1 : network->routing == ROUTING_ADAPTIVE;
    offer->malformed = random_percent(draw.word[3], traffic->malformed_share);
    offer->header = (struct header){
        .chunks = plan->sizes[random_below(draw.word[2], plan->size_count)],
        .vc = priority ? PRIORITY_VC : ESCAPE_VC,
        .dynamic = adaptive && !priority,
        .deposit = traffic->pattern == PATTERN_LINEFILL,
        .group = network->hardware.receive_fifos > PORTS && (draw.word[3] & 2),
    };
    return draw;
}

static void choose_fifos(const struct plan *plan, int node, struct offer *offer)
{
    offer->fifos = offer->queue_fifos;
    if (!address_is_unordered(plan, &offer->header) && offer->queue != QUEUE_UNREACHABLE)
        offer->fifos = (uint16_t)(1U << address_flow(plan, node, offer->queue, &offer->header));
}

/* Moves to the node's next packet, and tells whether the queue's search ends there. */
static bool step(const struct plan *plan, int node, struct offer *offer)
{
    const struct traffic_settings *traffic = plan->traffic;
    offer->index++;
    struct draw draw = draw_header(plan, node, offer);
    if (traffic_is_steady(traffic))
        step_steady(plan, node, draw, offer);
    else
        step_finite(plan, node, offer);
    if (offer->cycle == NEVER)
        return true;

    if (traffic->pattern == PATTERN_NEXT_GROUP)
        offer->aim = dragonfly_next_group_node(&plan->network->topology, node, offer->aim);
    offer->destination = offer->aim;
    if (traffic->deposit_share > 0)
        offer->header.deposit =
            offer_draw_deposit(plan->network, traffic, node, offer->index, &offer->destination);
    if (sort_packet(plan, node, offer->destination, &offer->header) != offer->queue)
        return false;
    choose_fifos(plan, node, offer);
    return true;
}

struct offer offer_draw(const struct plan *plan, int node, int64_t index)
{
    struct offer offer = {.index = index};
    draw_header(plan, node, &offer);
    return offer;
}

void offer_advance(const struct plan *plan, int node, struct offer *offer)
{
    while (!step(plan, node, offer))
        continue;
}

/* Whether a packet for `aim` can go into the queue, as it is or as a deposit packet. */
static bool aim_fills(const struct plan *plan, int node, int aim, int queue)
{
    struct header header = {.vc = queue == plan->ordinary_queues ? PRIORITY_VC : ESCAPE_VC};
    if (plan->traffic->deposit_share < 100 && sort_packet(plan, node, aim, &header) == queue)
        return true;
    for (int dimension = 0; dimension < DIMENSIONS && plan->traffic->deposit_share > 0;
         dimension++) {
        int moved = onto_line(&plan->network->geometry, node, aim, dimension);
        if (sort_packet(plan, node, moved, &header) == queue)
            return true;
    }
    return false;
}

static bool can_fill(const struct plan *plan, int node, const struct offer *offer)
{
    if (offer->queue < plan->ordinary_queues && plan->traffic->priority_share == 100)
        return false;
    if (has_one_aim(plan, offer))
        return aim_fills(plan, node, offer->aim, offer->queue);
    for (int index = 0; index < plan->live_nodes; index++)
        if (aim_fills(plan, node, live_node(plan, index), offer->queue))
            return true;
    return false;
}

struct offer offer_first(const struct plan *plan, int node, int queue)
{
    struct offer offer = {
        .index = -1,
        .queue = (uint8_t)queue,
        .role = pattern_is_background(plan->network, plan->traffic, node) ? BACKGROUND : FOREGROUND,
        .queue_fifos = address_queue_fifos(plan, queue),
    };
    int aims = plan->live_nodes;
    if (aims > 0 && has_one_aim(plan, &offer)) {
        offer.aim = pattern_fixed_destination(plan->network, plan->traffic, node);
        aims = offer.aim != NO_NODE;
    }
    if (aims == 0 || fault_map_is_dead(plan->fault_map, node)) {
        offer.cycle = NEVER;
        return offer;
    }
    /* A queue that stays empty must not be searched to the end of a long run. Ruling it out takes
     * a look at every aim, so that waits until the search has cost as much. */
    for (int skipped = 0; skipped < aims; skipped++)
        if (step(plan, node, &offer))
            return offer;
    if (can_fill(plan, node, &offer))
        offer_advance(plan, node, &offer);
    else
        offer.cycle = NEVER;
    return offer;
}
