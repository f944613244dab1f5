#include "model/bounds/topology_bound.h"

#include <math.h>
#include <stdlib.h>

#include "model/topology/dragonfly.h"
#include "model/topology/numbering.h"
#include "model/traffic/pattern.h"

enum { BISECTION_STEPS = 60 };

/* Amounts are in any one unit, since only their ratios count. */
struct ends {
    double out, in;
};

struct topology_demand {
    const struct plan *plan;
    const struct topology *topology;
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
        demand->uniform = each * nodes * topology->family->uniform_load(topology);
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

static void add_trace(struct topology_demand *demand, const struct trace *trace)
{
    for (int node = 0; node < demand->plan->nodes; node++)
        for (uint32_t at = trace->first[node]; at < trace->first[node + 1]; at++)
            topology_demand_add(demand, node, trace->messages[at].destination,
                                (double)length_chunks(message_length(&trace->messages[at])));
}

static void add_schedule(struct topology_demand *demand, const struct schedule *schedule)
{
    for (uint32_t at = 0; at < schedule->step_count; at++) {
        const struct step *step = &schedule->steps[at];
        if (step->kind == STEP_SEND)
            topology_demand_add(demand, schedule_node(schedule, step->rank),
                                schedule_node(schedule, step->peer),
                                (double)length_chunks(schedule_length(schedule, at)));
    }
}

static void add_traffic(struct topology_demand *demand)
{
    enum pattern pattern = demand->plan->traffic->pattern;
    if (pattern == PATTERN_UNIFORM || pattern == PATTERN_ALLTOALL)
        add_flows_to_all(demand, 1, pattern == PATTERN_UNIFORM);
    else if (pattern == PATTERN_TRACE)
        add_trace(demand, demand->plan->trace);
    else if (demand->plan->schedule)
        add_schedule(demand, demand->plan->schedule);
    else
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

struct topology_demand *topology_demand_new(const struct plan *plan)
{
    const struct topology *topology = &plan->network->topology;
    struct port_count ports = ports_number(topology, NULL);
    size_t groups = plan->network->routing >= ROUTING_VAL ? (size_t)dragonfly_groups(topology) : 0;
    struct topology_demand *demand = malloc(sizeof *demand);
    if (!demand)
        return NULL;
    *demand = (struct topology_demand){
        .plan = plan,
        .topology = topology,
        .first_port = calloc((size_t)topology->routers + 1, sizeof(uint32_t)),
        .ways = calloc(ports.most + 1, sizeof(struct way)),
        .nodes = calloc((size_t)topology->nodes, sizeof(struct ends)),
        .routers = calloc((size_t)topology->routers, sizeof(struct ends)),
        .cuts = calloc(ports.all + 1, sizeof(double)),
        .router_links = calloc((size_t)topology->routers, sizeof(uint32_t)),
        .cut_links = calloc(ports.all + 1, sizeof(uint32_t)),
        .between = groups ? calloc(groups * groups, sizeof(double)) : NULL,
    };
    if (!demand->first_port || !demand->ways || !demand->nodes || !demand->routers ||
        !demand->cuts || !demand->router_links || !demand->cut_links ||
        (groups && !demand->between)) {
        topology_demand_free(demand);
        return NULL;
    }
    count_links(demand);
    return demand;
}

void topology_demand_free(struct topology_demand *demand)
{
    if (!demand)
        return;
    free(demand->first_port);
    free(demand->ways);
    free(demand->nodes);
    free(demand->routers);
    free(demand->cuts);
    free(demand->router_links);
    free(demand->cut_links);
    free(demand->between);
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
