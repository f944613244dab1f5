/* Whether a Dragonfly's packet goes straight or through another group: the routings of Kim, Dally,
 * Scott and Abts (2008), and of Jiang, Kim and Dally (2009). Queues are measured in beats. */
#include <sys/param.h>

#include "model/common/random.h"
#include "model/graph/graph_parts.h"
#include "model/topology/dragonfly.h"

enum { THRESHOLD_PACKETS = 3 };

/* By how much a queue must be longer than another to count, so that chance diverts few. */
static int64_t least_excess(const struct graph *graph)
{
    return THRESHOLD_PACKETS * graph->largest * graph->chunk_beats;
}

/* What waits at either end of a link. Beats on the wire do not count, or a long link would always
 * look congested. */
static int64_t queue_of(const struct graph *graph, const struct output *output)
{
    return later(0, output->link_free - graph->now) +
           (output->overdue + output->promised) * graph->chunk_beats;
}

static int group_of(const struct graph *graph, int router)
{
    return router / graph->topology->a;
}

static struct output *gate_of(const struct graph *graph, int router, int to_group)
{
    struct end gate = dragonfly_gate(graph->topology, group_of(graph, router), to_group);
    return &graph->outputs[output_at(graph, gate.router, gate.port)];
}

static struct output *global_links(const struct graph *graph, int router)
{
    return &graph->outputs[output_at(graph, router, graph->topology->a - 1)];
}

/* Of a router's global queues, which add up to `all`. */
static int64_t mean_of_others(const struct graph *graph, int64_t own, int64_t all)
{
    return (all - own) / MAX(1, graph->topology->h - 1);
}

/* Its queue is over twice the mean of the router's other global links. */
static bool stands_out(const struct graph *graph, const struct output *gate, int64_t all)
{
    int64_t own = queue_of(graph, gate);
    return own > 2 * mean_of_others(graph, own, all) + least_excess(graph);
}

static int64_t global_queues(const struct graph *graph, int router)
{
    int64_t all = 0;
    for (int link = 0; link < graph->topology->h; link++)
        all += queue_of(graph, &global_links(graph, router)[link]);
    return all;
}

static int local_hop_cycles(const struct graph *graph)
{
    return hardware_hop_cycles(&graph->settings->hardware, graph->settings->link_delay);
}

/* PB's flags take a hop to reach the group, so it goes by those of the look before the last. */
static void pass_flags(struct graph *graph, int group)
{
    if (graph->now < graph->flagged_at[group] + local_hop_cycles(graph))
        return;
    graph->flagged_at[group] = graph->now;
    for (int router = group * graph->topology->a; group_of(graph, router) == group; router++) {
        int64_t all = global_queues(graph, router);
        for (int link = 0; link < graph->topology->h; link++) {
            struct output *gate = &global_links(graph, router)[link];
            gate->was_flagged = gate->is_flagged;
            gate->is_flagged = stands_out(graph, gate, all);
        }
    }
}

/* Any but the packet's own two. */
static int draw_group(const struct graph *graph, int router, const struct routed_packet *routed)
{
    int own = group_of(graph, router);
    int target = group_of(graph, routed->trip.target);
    struct draw draw = random_draw(graph->settings->seed, STREAM_DETOUR, 0, routed->packet.id);
    int group = random_below(draw.word[routed->hops], dragonfly_groups(graph->topology) - 2);
    group += group >= MIN(own, target);
    return group + (group >= MAX(own, target));
}

/* The link of a path whose queue the routing sees: the first, or under UGAL-G the global one. */
static const struct output *link_seen(const struct graph *graph, int router, int via, int target)
{
    if (graph->settings->routing == ROUTING_UGAL_G)
        return gate_of(graph, router, via == NO_GROUP ? group_of(graph, target) : via);
    int port = dragonfly_port(graph->topology, router, via, target);
    return &graph->outputs[output_at(graph, router, port)];
}

/* A global link has deeper buffers than a local one, so its queue strays further by chance. Where
 * only the straight path's is seen, the router's other global links stand in for the detour's. */
static bool ugal_diverts(const struct graph *graph, int router, int via, int target)
{
    const struct output *straight = link_seen(graph, router, NO_GROUP, target);
    const struct output *detour = link_seen(graph, router, via, target);
    const struct output *global = global_links(graph, router);
    int64_t straight_queue = queue_of(graph, straight);
    int64_t detour_queue = queue_of(graph, detour);
    if (graph->settings->routing != ROUTING_UGAL_G && straight >= global && detour < global)
        detour_queue += mean_of_others(graph, straight_queue, global_queues(graph, router));
    return straight_queue * dragonfly_hops(graph->topology, router, NO_GROUP, target) >
           detour_queue * dragonfly_hops(graph->topology, router, via, target) +
               least_excess(graph) + 2 * straight->delay;
}

static bool should_divert(struct graph *graph, int router, int via, int target)
{
    if (graph->settings->routing == ROUTING_VAL)
        return true;
    if (graph->settings->routing == ROUTING_PB) {
        pass_flags(graph, group_of(graph, router));
        if (gate_of(graph, router, group_of(graph, target))->was_flagged)
            return true;
    }
    return ugal_diverts(graph, router, via, target);
}

static void decide(struct graph *graph, int router, struct routed_packet *routed)
{
    struct trip *trip = &routed->trip;
    bool decides = trip->may_turn || (routed->hops == 0 && graph->settings->routing != ROUTING_RES);
    trip->may_turn = false;
    if (trip->via == group_of(graph, router))
        trip->via = NO_GROUP;
    if (!decides || group_of(graph, router) == group_of(graph, trip->target))
        return;
    int via = draw_group(graph, router, routed);
    if (should_divert(graph, router, via, trip->target))
        trip->via = via;
    else if (graph->settings->routing == ROUTING_PAR)
        trip->may_turn = gate_of(graph, router, group_of(graph, trip->target))->router != router;
}

/* From now on the packet is part of its port's queue. A reservation has made it so already. */
void steer(struct graph *graph, int router, struct routed_packet *routed)
{
    decide(graph, router, routed);
    routed->steered_hops = routed->hops;
    int port = dragonfly_port(graph->topology, router, routed->trip.via, routed->trip.target);
    if (routed->has_reserved && port_is_global(graph->topology, port))
        routed->has_reserved = false;
    else
        graph->outputs[output_at(graph, router, port)].promised += routed->packet.header.chunks;
}

int steer_reserve(struct graph *graph, int router, struct routed_packet *routed)
{
    int target_group = group_of(graph, routed->trip.target);
    if (target_group == group_of(graph, router))
        return 0;
    struct output *gate = gate_of(graph, router, target_group);
    routed->has_reserved = !stands_out(graph, gate, global_queues(graph, gate->router));
    if (routed->has_reserved)
        gate->promised += routed->packet.header.chunks;
    else
        routed->trip.via = draw_group(graph, router, routed);
    return gate->router == router ? 0 : 2 * local_hop_cycles(graph);
}

static bool is_global(const struct graph *graph, uint32_t output)
{
    uint32_t first = graph->first_port[graph->outputs[output].router];
    return output < graph->ports && port_is_global(graph->topology, (int)(output - first));
}

void steer_note_grant(struct graph *graph, const struct unit *unit, uint32_t output, int64_t start)
{
    struct output *link = &graph->outputs[output];
    refund_book(graph,
                (struct refund){.output = output, .tokens = unit->charge, .is_only_due = true},
                start + round_trip(graph, link));
    link->promised -= unit->chunks;
}

/* CRT holds back a local link's tokens by as much as those of the global link that the packet takes
 * are later than the router's promptest. Its neighbours so feel that link's queue at once. */
int steer_refund_delay(const struct graph *graph, uint32_t upstream, uint32_t output)
{
    if (!is_global(graph, output) || is_global(graph, upstream))
        return 0;
    const struct output *gate = &graph->outputs[output];
    int least = gate->lateness;
    for (int link = 0; link < graph->topology->h; link++)
        least = MIN(least, global_links(graph, gate->router)[link].lateness);
    return gate->lateness - least;
}
