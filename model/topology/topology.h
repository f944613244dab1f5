/* Networks as graphs of routers, with nodes on some of them. A family of them is one file here,
 * and one line in catalog.c. */
#ifndef TORUS_TOPOLOGY_TOPOLOGY_H
#define TORUS_TOPOLOGY_TOPOLOGY_H

#include "model/common/network_settings.h"
#include "util/fail.h"

enum { MAX_TOPOLOGY_NODES = 1 << 24, NO_ROUTER = -1, NO_GROUP = -1, NO_FIGURE = -1 };

enum certainty { EXACT, UPPER_BOUND, CONVENTION };

/* docs/guide/topologies.md defines them. */
struct facts {
    int64_t links, bisection;
    int degree, radix, diameter, connectivity;
    double mean_distance;
    enum certainty bisection_is;
};

struct end {
    int router, port;
};

#define NO_END ((struct end){NO_ROUTER, 0})

/* What routers know of a packet. */
struct trip {
    int destination;
    int target;       /* the router at which it leaves */
    int via;          /* a Dragonfly's group that it has yet to pass, or NO_GROUP */
    bool may_turn;    /* it may still be given such a group after this hop */
    bool is_from_odd; /* its source's coordinates have an odd sum */
};

/* An output that a packet may take. */
struct way {
    int port;
    unsigned vcs;
    bool is_escape; /* the last of the ways, for when no other is free */
    bool is_bubble; /* SPEC T1 to T3 hold; a ring comes in by port ^ 1 */
};

struct parameter {
    char name; /* the field of struct topology */
    int least;
    int initial; /* 0 if it must be given */
};

struct family {
    const char *name;
    const char *example; /* of what follows the colon */
    struct parameter parameters[4];
    bool takes_sizes; /* as in 8x8x4, in place of the parameters */
    bool is_one_way;

    /* Works out the rest of `topology` from its parameters, or refuses them. Without it, there are
     * n nodes with a router each. */
    torus_status (*shape)(struct topology *topology);
    struct facts (*facts)(const struct topology *topology);

    /* Where a port's link ends, or NO_END. */
    int (*ports)(const struct topology *topology, int router);
    struct end (*peer)(const struct topology *topology, int router, int port);

    /* Without these, node n is on router n / router_nodes. */
    int (*entry)(const struct topology *topology, int node);
    int (*exit)(const struct topology *topology, int node);

    /* The rest is for simulation. A family without routings names one to use in its place. */
    unsigned routings; /* a bit for each */
    const struct family *stub;
    bool is_switched;            /* nodes reach a router over links with VCs, not as in the RTL */
    const char *const *defaults; /* key, value, key, value, NULL */

    /* The ways on from a router that is not the target: at most one more than it has ports. */
    int (*route)(const struct network_settings *settings, int router, const struct trip *trip,
                 struct way *ways);

    /* The fewest VCs that keep those ways free of deadlock. Without it, 1. */
    int (*least_vcs)(const struct network_settings *settings);

    /* One port for all those over which a packet's shortest paths may spread at this point.
     * Without it, the port itself. */
    struct end (*cut)(const struct topology *topology, int router, int port);

    /* On the links of the busiest such cut, if each node offers 1 to all nodes alike. Without
     * it, 1. */
    double (*uniform_load)(const struct topology *topology);
};

enum {
    ROUTES_IN_ORDER = 1 << ROUTING_DETERMINISTIC,
    ROUTES_BOTH_WAYS = ROUTES_IN_ORDER | 1 << ROUTING_ADAPTIVE
};

extern const struct family ring_family, array_family, mesh_family, torus_family, hypercube_family,
    complete_family, star_family, tree_family, bus_family, crossbar_family, omega_family,
    butterfly_family, benes_family, fattree_family, oft_family, flatfly_family, kns_family,
    dragonfly_family;

/* One FIFO each way for a node, and a crossbar that makes up for blocked heads. */
extern const char *const switch_defaults[];

/* catalog.c. "none" gives a topology without a family. */
torus_status topology_parse(const char *text, struct topology *topology);
struct phrase topology_label(const struct topology *topology);

/* For `shape`: refuses with the network that has `nearest` in place of its one parameter. */
torus_status topology_refuse(const struct topology *topology, const char *why, int nearest);

/* topology.c */
int topology_entry(const struct topology *topology, int node);
int topology_exit(const struct topology *topology, int node);
struct trip topology_trip(const struct topology *topology, int source, int destination);
bool topology_has_rings(const struct topology *topology);

struct port_count {
    size_t all, most; /* on one router */
};

/* Numbers all ports in one row. Router r's are first[r] to first[r + 1] - 1. With NULL it only
 * counts. */
struct port_count ports_number(const struct topology *topology, uint32_t *first);

/* The node that is 1 further along each axis, or just under half way round. */
int topology_shift(const struct topology *topology, int node, bool half_way);

/* Both stop just above MAX_TOPOLOGY_NODES, so that a size too large cannot overflow. */
int capped_product(int64_t one, int64_t other);
int capped_power(int base, int exponent);

/* From the mean over all pairs of nodes to that over pairs of different ones. */
double mean_of_distinct(const struct topology *topology, double mean);

/* Those of any network of a single router. */
struct facts crossbar_facts(const struct topology *topology);

/* embed.c */
struct embedding {
    int dilation;   /* the most links of the host under one link of the guest */
    int congestion; /* the most links of the guest over one link of the host */
};

/* Links of the guest follow e-cube paths, from the end that they leave in the plus direction. */
torus_status embed_by_gray_code(const struct topology *guest, const struct topology *host,
                                struct embedding *embedding);

static inline unsigned first_vcs(int count)
{
    return (1U << count) - 1;
}

/* In a complete graph, `from`'s port to `to`, and back. */
static inline int port_to_other(int from, int to)
{
    return to - (to > from);
}

static inline struct end other_at_port(int from, int port)
{
    int to = port + (port >= from);
    return (struct end){to, port_to_other(to, from)};
}

#endif
