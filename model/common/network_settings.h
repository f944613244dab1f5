/* The settings of the routers and of what joins them. */
#ifndef TORUS_COMMON_NETWORK_SETTINGS_H
#define TORUS_COMMON_NETWORK_SETTINGS_H

#include "model/common/geometry.h"

enum { MAX_LINK_DELAY = 1000, MAX_FAULTS = 1024, MAX_TOPOLOGY_AXES = 24, MAX_TOPOLOGY_VCS = 8 };

enum routing {
    ROUTING_ADAPTIVE,
    ROUTING_DETERMINISTIC,
    ROUTING_MIXED,
    ROUTING_MIN, /* from here on, a Dragonfly's */
    ROUTING_VAL,
    ROUTING_UGAL_L,
    ROUTING_UGAL_G,
    ROUTING_PAR,
    ROUTING_PB,
    ROUTING_CRT,
    ROUTING_RES
};

enum break_rule { BREAK_NONE, BREAK_NO_BUBBLE, BREAK_TRUE_SIZE, BREAK_FREE_ENTRY, BREAK_FREE_TURN };

/* A dead link, by either of its ends, or a dead node, whose `port` means nothing. */
struct fault {
    uint8_t at[DIMENSIONS];
    uint8_t port;
};

struct faults {
    int count;
    struct fault list[MAX_FAULTS];
};

struct family;

struct topology_axis {
    int size;
    bool is_ring;
};

struct topology {
    const struct family *family; /* NULL for the RTL's torus */
    int k, n, p, a, h;           /* those that the family has */

    int nodes, routers;
    int router_nodes; /* the nodes on each router that has any */
    int axes;         /* 0 unless nodes have coordinates */
    struct topology_axis axis[MAX_TOPOLOGY_AXES];
};

enum switching {
    SWITCHING_CUT_THROUGH,
    SWITCHING_STORE_AND_FORWARD,
    SWITCHING_WORMHOLE,
    SWITCHING_CIRCUIT
};

enum escape { ESCAPE_BUBBLE, ESCAPE_DATELINE };

/* A topology's routers, beyond what they share with the RTL's. */
struct fabric {
    int vcs, vc_tokens;
    int speedup;
    enum switching switching;
    enum escape escape;
    int global_delay, global_tokens;
};

struct network_settings {
    struct hardware hardware;
    double clock_mhz; /* 0 for none */

    struct geometry geometry;
    int link_delay;
    enum routing routing;
    enum hint_mode hints;
    int inject_share;
    bool cuts_through; /* the hosts promise not to pause inside a packet (SPEC Q4) */
    enum break_rule break_rule;
    double bit_error_rate;
    struct faults dead_links, dead_nodes;

    /* No setting: after a restart, the links from coordinate c to c + 1 cross skipped midplanes. */
    bool has_gaps;
    bool gap_after[DIMENSIONS][MAX_AXIS_NODES];

    struct topology topology;
    struct fabric fabric;

    uint64_t seed; /* of every random choice, the traffic's too */
};

static inline bool network_has_faults(const struct network_settings *network)
{
    return network->dead_links.count > 0 || network->dead_nodes.count > 0;
}

#endif
