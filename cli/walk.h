/* A deterministic packet's way from one node to another, hop by hop and through its relays. */
#ifndef TORUS_CLI_WALK_H
#define TORUS_CLI_WALK_H

#include "model/common/packet.h"
#include "model/faults/fault_map.h"

struct walk {
    const struct network_settings *settings;
    const struct fault_map *fault_map;
    int node, goal;
    struct header header; /* as it would leave `node` */
    int stop;             /* the node that the header names */
};

struct hop {
    int port;
    struct place from, to;
    struct header header; /* at `from` */
    bool ends_at_relay;
};

/* `fault_map` is NULL without faults. The two nodes are in one of its groups. */
struct walk walk_start(const struct network_settings *settings, const struct fault_map *fault_map,
                       int from, int to);

/* Gives false at the goal. */
bool walk_next(struct walk *walk, struct hop *hop);

#endif
