#include "cli/walk.h"

#include "model/faults/detour.h"

static void begin_leg(struct walk *walk)
{
    const struct geometry *geometry = &walk->settings->geometry;
    struct leg leg = {walk->goal,
                      geometry_hints(geometry, geometry_place(geometry, walk->node),
                                     geometry_place(geometry, walk->goal), walk->settings->hints)};
    if (walk->fault_map)
        leg = detour_leg(walk->fault_map, walk->node, walk->goal);
    const struct place stop = geometry_place(geometry, leg.stop);
    walk->stop = leg.stop;
    walk->header = (struct header){
        .destination = {(uint8_t)stop.at[0], (uint8_t)stop.at[1], (uint8_t)stop.at[2]},
        .hints = (uint8_t)leg.hints};
}

struct walk walk_start(const struct network_settings *settings, const struct fault_map *fault_map,
                       int from, int to)
{
    struct walk walk = {.settings = settings, .fault_map = fault_map, .node = from, .goal = to};
    begin_leg(&walk);
    return walk;
}

bool walk_next(struct walk *walk, struct hop *hop)
{
    const struct geometry *geometry = &walk->settings->geometry;
    if (!walk->header.hints)
        return false;
    int port = geometry_escape_port(geometry, walk->header.hints);
    int next = geometry_neighbor(geometry, walk->node, port);
    *hop = (struct hop){port, geometry_place(geometry, walk->node), geometry_place(geometry, next),
                        walk->header, next == walk->stop && next != walk->goal};
    walk->node = next;
    if (hop->to.at[port / 2] == walk->header.destination[port / 2])
        walk->header.hints &= (uint8_t) ~(1U << port);
    if (hop->ends_at_relay)
        begin_leg(walk);
    return true;
}
