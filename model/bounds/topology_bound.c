/* The channel-load bound of a topology. */
#include <math.h>
#include <stdlib.h>

#include "model/bounds/demand.h"
#include "model/topology/dragonfly.h"
#include "model/topology/topology.h"
#include "model/traffic/pattern.h"
#include "util/arena.h"

enum { BISECTION_STEPS = 60 };

/* Amounts are in any one unit, since only their ratios count. */
struct ends {
    double out, in;
};

struct topology_demand {
    const struct plan *plan;
    const struct topology *topology;
    struct arena arena;
    uint32_t *first_port;
    struct way *ways;
    struct ends *nodes;
    struct ends *routers; /* over their links */
    double *cuts;
    uint32_t *router_links, *cut_links;
    double *between; /* each pair of groups, if packets may pass a third; else NULL */
    double uniform;  /* on the busiest cut */
};

static uint32_t cut_of(const struct topology_demand *demand, int router, int port)
{
    const struct family *family = demand->topology->family;
    struct end cut =
        family->cut ? family->cut(demand->topology, router, port) : (struct end){router, port};
    return demand->first_port[cut.router] + (uint32_t)cut.port;
}

void topology_demand_add(struct topology_demand *demand, int source, int destination, double amount)
{
    const struct topology *topology = demand->topology;
    struct trip trip = topology_trip(topology, source, destination);
    int router = topology_entry(topology, source);
    demand->nodes[source].out += amount;
    demand->nodes[destination].in += amount;
    if (router == trip.target)
        return;
    demand->routers[router].out += amount;
    demand->routers[trip.target].in += amount;
    if (demand->between) {
        int groups = dragonfly_groups(topology);
        demand->between[router / topology->a * groups + trip.target / topology->a] += amount;
        return;
    }
    while (router != trip.target) {
        topology->family->route(demand->plan->network, router, &trip, demand->ways);
        demand->cuts[cut_of(demand, router, demand->ways->port)] += amount;
        router = topology->family->peer(topology, router, demand->ways->port).router;
    }
}

/* `each` goes from every node to every other, and `to_itself` to itself. */
static void add_flows_to_all(struct topology_demand *demand, double each, double to_itself)
{
    const struct topology *topology = demand->topology;
    double nodes = topology->nodes;
    double away = each * (nodes - topology->router_nodes);
    for (int node = 0; node < topology->nodes; node++) {
        double all = each * (nodes - 1) + to_itself;
        demand->nodes[node] = (struct ends){all, all};
        demand->routers[topology_entry(topology, node)].out += away;
        demand->routers[topology_exit(topology, node)].in += away;
    }
    if (demand->between) {
        int groups = dragonfly_groups(topology);
        for (int pair = 0; pair < groups * groups; pair++)
            demand->between[pair] = each * pow(nodes / groups, 2);
    } else if (topology->routers > 1) {
        const struct family *family = topology->family;
        demand->uniform =
            each * nodes * (family->uniform_load ? family->uniform_load(topology) : 1);
    }
}

/* Paths depend on routers alone, so one node of each stands for all of its nodes. */
static void add_flows_to_next_group(struct topology_demand *demand, int node)
{
    const struct topology *topology = demand->topology;
    for (int router = 0; router < topology->a; router++) {
        int index = router * topology->p + node % topology->p;
        topology_demand_add(demand, node, dragonfly_next_group_node(topology, node, index),
                            1.0 / topology->a);
    }
}

/* A hot spot's background is counted at the nodes alone, which leaves the bound a true one. */
static void add_fixed_flows(struct topology_demand *demand)
{
    const struct network_settings *network = demand->plan->network;
    const struct traffic_settings *traffic = demand->plan->traffic;
    int nodes = demand->plan->nodes;
    double background = traffic->background_load;
    double spread = background * (nodes - pattern_foreground_nodes(network, traffic)) / nodes;
    for (int node = 0; node < nodes; node++) {
        demand->nodes[node].in += spread;
        if (traffic->pattern == PATTERN_NEXT_GROUP)
            add_flows_to_next_group(demand, node);
        else if (pattern_is_background(network, traffic, node))
            demand->nodes[node].out += background;
        else
            topology_demand_add(demand, node, pattern_fixed_destination(network, traffic, node),
                                background > 0 ? traffic->load : 1);
    }
}

static void add_message(void *demand, struct volume volume)
{
    topology_demand_add(demand, volume.source, volume.destination, volume.chunks);
}

static void add_traffic(struct topology_demand *demand)
{
    enum pattern pattern = demand->plan->traffic->pattern;
    if (pattern == PATTERN_UNIFORM || pattern == PATTERN_ALLTOALL)
        add_flows_to_all(demand, 1, pattern == PATTERN_UNIFORM);
    else if (!plan_visit_messages(demand->plan, add_message, demand))
        add_fixed_flows(demand);
}

static double busiest_node(const struct topology_demand *demand)
{
    const struct network_settings *network = demand->plan->network;
    /* Packets that are not adaptive keep to one FIFO for each destination. */
    bool one_fifo = pattern_is_fixed(demand->plan->traffic->pattern) &&
                    demand->plan->traffic->background_load == 0 &&
                    network->routing != ROUTING_ADAPTIVE;
    double busiest = 0;
    for (int node = 0; node < demand->plan->nodes; node++)
        busiest = fmax(
            busiest, fmax(demand->nodes[node].out / (one_fifo ? 1 : network->hardware.inject_fifos),
                          demand->nodes[node].in / network->hardware.receive_fifos));
    return busiest;
}

static void count_links(struct topology_demand *demand)
{
    const struct topology *topology = demand->topology;
    ports_number(topology, demand->first_port);
    for (int router = 0; router < topology->routers; router++) {
        int ports = topology->family->ports(topology, router);
        for (int port = 0; port < ports; port++)
            if (topology->family->peer(topology, router, port).router != NO_ROUTER) {
                demand->router_links[router]++;
                demand->cut_links[cut_of(demand, router, port)]++;
            }
    }
}

static double busiest_links(const struct topology_demand *demand)
{
    const struct topology *topology = demand->topology;
    double busiest = demand->uniform;
    for (int router = 0; router < topology->routers; router++)
        if (demand->router_links[router] > 0)
            busiest = fmax(busiest, fmax(demand->routers[router].out, demand->routers[router].in) /
                                        demand->router_links[router]);
    for (uint32_t cut = 0; cut < demand->first_port[topology->routers]; cut++)
        if (demand->cuts[cut] > 0)
            busiest = fmax(busiest, demand->cuts[cut] / demand->cut_links[cut]);
    return busiest;
}

/* Whether global links that carry `capacity` each could do. What does not go over a pair's own
 * link takes two others, and under VAL nothing does. */
static bool global_links_suffice(const struct topology_demand *demand, double capacity)
{
    int groups = dragonfly_groups(demand->topology);
    double direct = demand->plan->network->routing == ROUTING_VAL ? 0 : capacity;
    double needed = 0;
    for (int group = 0; group < groups; group++) {
        struct ends ends = {0};
        for (int other = 0; other < groups; other++) {
            double amount = other == group ? 0 : demand->between[group * groups + other];
            ends.out += amount;
            ends.in += other == group ? 0 : demand->between[other * groups + group];
            needed += 2 * amount - fmin(amount, direct);
        }
        if (fmax(ends.out, ends.in) > capacity * (groups - 1))
            return false;
    }
    return needed <= capacity * groups * (groups - 1);
}

static double busiest_global_link(const struct topology_demand *demand, double total)
{
    double low = 0;
    double high = 2 * total;
    for (int step = 0; step < BISECTION_STEPS; step++) {
        double middle = (low + high) / 2;
        *(global_links_suffice(demand, middle) ? &high : &low) = middle;
    }
    return low;
}

static double total_of(const struct topology_demand *demand)
{
    double total = 0;
    for (int node = 0; node < demand->plan->nodes; node++)
        total += demand->nodes[node].out;
    return total;
}

double topology_demand_cycles(const struct topology_demand *demand)
{
    double busiest = fmax(busiest_node(demand), busiest_links(demand));
    return demand->between ? fmax(busiest, busiest_global_link(demand, total_of(demand))) : busiest;
}

static void lay_out(struct topology_demand *demand)
{
    const struct topology *topology = demand->topology;
    struct arena *arena = &demand->arena;
    struct port_count ports = ports_number(topology, NULL);
    size_t routers = (size_t)topology->routers;
    size_t groups = (size_t)dragonfly_groups(topology);
    demand->first_port = arena_take(arena, routers + 1, sizeof(uint32_t));
    demand->ways = arena_take(arena, ports.most + 1, sizeof(struct way));
    demand->nodes = arena_take(arena, (size_t)topology->nodes, sizeof(struct ends));
    demand->routers = arena_take(arena, routers, sizeof(struct ends));
    demand->cuts = arena_take(arena, ports.all + 1, sizeof(double));
    demand->router_links = arena_take(arena, routers, sizeof(uint32_t));
    demand->cut_links = arena_take(arena, ports.all + 1, sizeof(uint32_t));
    if (demand->plan->network->routing >= ROUTING_VAL)
        demand->between = arena_take(arena, groups * groups, sizeof(double));
}

struct topology_demand *topology_demand_new(const struct plan *plan)
{
    struct topology_demand *demand = malloc(sizeof *demand);
    if (!demand)
        return NULL;
    *demand = (struct topology_demand){.plan = plan, .topology = &plan->network->topology};
    lay_out(demand);
    if (!arena_reserve(&demand->arena)) {
        free(demand);
        return NULL;
    }
    lay_out(demand);
    count_links(demand);
    return demand;
}

void topology_demand_free(struct topology_demand *demand)
{
    if (demand)
        arena_release(&demand->arena);
    free(demand);
}

torus_status topology_peak_rate(const struct plan *plan, double *peak)
{
    struct topology_demand *demand = topology_demand_new(plan);
    if (!demand)
        return out_of_memory();
    add_traffic(demand);
    double total = total_of(demand);
    *peak = total > 0 ? total / plan->nodes / topology_demand_cycles(demand) : NAN;
    topology_demand_free(demand);
    return TORUS_OK;
}
