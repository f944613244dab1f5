/* A network's memory, and its state in cycle 0. */
#include "model/common/wiring.h"
#include "model/router/header_check.h"
#include "model/router/network.h"

/* The last packet in had to find room for a full one, and each before it holds a token at least. */
static size_t packets_in(const struct hardware *hardware, int tokens)
{
    return (size_t)(tokens - hardware->max_chunks) + 1;
}

/* The VCs of a dimension's inputs that voqnet can use. In dimension order, a packet there has
 * its destination's coordinates in the earlier dimensions. */
static size_t destinations_along(const struct geometry *geometry, int dimension)
{
    int destinations = geometry_nodes(geometry);
    for (int other = 0; other < DIMENSIONS; other++)
        if (geometry_comes_before(geometry, other, dimension))
            destinations /= geometry->size[other];
    return (size_t)destinations;
}

static size_t input_packets(const struct network_settings *settings, int dimension)
{
    const struct hardware *hardware = &settings->hardware;
    size_t dynamic = packets_in(hardware, hardware->buffer_tokens);
    size_t bubble = settings->break_rule == BREAK_TRUE_SIZE
                        ? dynamic
                        : (size_t)(hardware->buffer_tokens / hardware->max_chunks);
    if (settings->hardware.vc_policy == POLICY_VOQNET)
        return (destinations_along(&settings->geometry, dimension) + 1) * bubble;
    return (size_t)settings->hardware.dynamic_vcs * dynamic + 2 * bubble;
}

size_t network_node_packets(const struct network_settings *settings)
{
    size_t fifos =
        (size_t)settings->hardware.inject_fifos + (size_t)settings->hardware.receive_fifos + 2;
    size_t leaving = PORTS; /* those that have just started into another part */
    size_t packets =
        fifos * packets_in(&settings->hardware, settings->hardware.fifo_tokens) + leaving;
    for (int port = 0; port < PORTS; port++)
        packets +=
            input_packets(settings, port / 2) + (settings->hardware.reliable ? LINK_PACKETS : 0);
    return packets;
}

/* For one node. A link starts a packet a cycle at most, and each packet or refund on it stands for
 * tokens. */
static size_t link_notices(const struct network_settings *settings)
{
    size_t notices = 0;
    size_t by_time = (size_t)hardware_hop_cycles(&settings->hardware, settings->link_delay);
    for (int port = 0; port < PORTS; port++) {
        size_t by_tokens = input_packets(settings, port / 2) + LINK_PACKETS;
        notices += by_time < by_tokens ? by_time : by_tokens;
    }
    return notices;
}

/* A link claims its port two cycles before the frame's start (SPEC K6). */
static size_t longest_sleep(const struct hardware *hardware)
{
    int beats = hardware_full_beats(hardware) + hardware_trailer_beats(hardware) +
                hardware_gap_beats(hardware);
    return (size_t)later(hardware->reliable ? beats : beats - 1, 2);
}

void network_lay_out(struct network *network, struct arena *arena,
                     const struct network_settings *settings, struct span own)
{
    size_t nodes = (size_t)own.count;
    size_t sources = nodes * (PORTS + (size_t)settings->hardware.inject_fifos + 1);
    network->settings = settings;
    network->rules = rules_of(settings);
    network->nodes = (uint32_t)nodes;
    network->first_id = own.first;
    network->routers = arena_take(arena, nodes, sizeof *network->routers);
    network->injectors = arena_take(arena, nodes, sizeof *network->injectors);
    wheel_lay_out(&network->wheel, arena, nodes, longest_sleep(&settings->hardware));
    network->woken = arena_take(arena, sources, sizeof *network->woken);
    network->chosen.requests = arena_take(arena, sources, sizeof(struct request));
    network->granted.requests = arena_take(arena, sources, sizeof(struct request));
    network->started.requests = arena_take(arena, sources, sizeof(struct request));
    delay_line_lay_out(&network->arrivals, arena, nodes * link_notices(settings));
    if (settings->cuts_through)
        delay_line_lay_out(&network->promised_arrivals, arena, 2 * nodes * MAX_INJECT_PORTS);
    long_links_lay_out(&network->long_links, arena, settings);
    guard_lay_out(&network->guard, arena, settings, nodes);
    network->receiving = arena_take(arena, nodes * MAX_RECEIVE_PORTS, sizeof *network->receiving);
    calendar_lay_out(&network->senders, arena, nodes);
    calendar_lay_out(&network->injections, arena, nodes * MAX_INJECT_PORTS);
    calendar_lay_out(&network->deliveries, arena, nodes * MAX_RECEIVE_PORTS);
    delay_line_lay_out(&network->link_refunds, arena, nodes * link_notices(settings));
    delay_line_lay_out(&network->reception_refunds, arena, nodes * MAX_RECEIVE_PORTS * 2);
    if (network->rules.reliable) {
        links_lay_out(&network->links, arena, settings, nodes);
        calendar_lay_out(&network->purges, arena, nodes * MAX_RECEIVE_PORTS);
        network->purged_chunks = arena_take(arena, nodes * MAX_RECEIVE_PORTS, sizeof(uint8_t));
    }
    if (network->rules.wide_vcs) {
        network->wide_ports = arena_take(arena, nodes * PORTS, sizeof *network->wide_ports);
        network->wide_vcs =
            arena_take(arena, nodes * PORTS * network->rules.wide_vcs, sizeof *network->wide_vcs);
    }
    pool_lay_out(&network->pool, arena, nodes * network_node_packets(settings));
}

static void boot_wide_ports(struct network *network, uint32_t node)
{
    for (size_t port = (size_t)node * PORTS; port < (size_t)(node + 1) * PORTS; port++)
        network->wide_ports[port].vcs = &network->wide_vcs[port * network->rules.wide_vcs];
    network->routers[node].wide = &network->wide_ports[(size_t)node * PORTS];
}

static uint32_t find_neighbor(const struct network *network, uint32_t node, unsigned port)
{
    int id = wiring_neighbor(network->settings, id_of(network, node), (int)port);
    if (id == NO_NODE)
        return NO_NEIGHBOR;
    return node_of(network, id) < network->nodes ? node_of(network, id)
                                                 : FAR_NEIGHBOR + (uint32_t)id;
}

static void boot_router(struct network *network, uint32_t node)
{
    const struct network_settings *settings = network->settings;
    struct router *router = &network->routers[node];
    struct boot_registers *boot = &network->injectors[node].boot;
    *boot = boot_registers(settings, id_of(network, node));
    for (unsigned port = 0; port < PORTS; port++) {
        router->neighbor[port] = find_neighbor(network, node, port);
        router->neighbor_coordinate[port] =
            register_byte(boot, port % 2 ? REG_MINUS_NEIGHBORS : REG_PLUS_NEIGHBORS, port / 2);
        for (unsigned vc = 0; vc < vc_numbers(&network->rules); vc++)
            if (vc_exists(&settings->hardware, port, vc))
                add_tokens(&network->rules, router, port, vc, settings->hardware.buffer_tokens);
        measure_room(&network->rules, &router->targets[port]);
    }
    for (unsigned target = PORTS; target < TARGET_DISCARD; target++)
        router->targets[target].tokens[0] = (uint8_t)settings->hardware.fifo_tokens;
}

void network_boot(struct network *network, struct workload *workload)
{
    network->workload = workload;
    network->boundary = workload_boundary(workload);
    for (uint32_t node = 0; node < network->nodes; node++) {
        if (network->rules.wide_vcs)
            boot_wide_ports(network, node);
        boot_router(network, node);
        if (network->guard.period)
            guard_find_wraps(network, node);
        if (network->rules.reliable)
            links_boot(&network->links, node);
        if (network->long_links.ports)
            long_links_boot(network, node);
        inject_boot(network, node);
    }
    rules_follow_registers(&network->rules, &network->injectors[0].boot);
}
