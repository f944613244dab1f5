/* The settings of a network other than the RTL's torus. */
#ifndef TORUS_COMMON_TOPOLOGY_SETTINGS_H
#define TORUS_COMMON_TOPOLOGY_SETTINGS_H

#include <stdbool.h>

enum { MAX_TOPOLOGY_AXES = 24, MAX_TOPOLOGY_VCS = 8 };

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

#endif
