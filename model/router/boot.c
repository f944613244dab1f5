/* A network's memory, and its state in cycle 0. */
#include "header_check.h"
#include "tokens.h"

enum { Y_BEFORE_X = 1, Z_BEFORE_X = 2, Z_BEFORE_Y = 4 }; /* REG_ORDER */

/* The last packet in had to find 8 tokens, and each before it holds at least one. */
static size_t packets_in(int tokens)
{
    return (size_t)tokens - MAX_CHUNKS + 1;
}

static size_t input_packets(const struct settings *settings)
{
    int tokens = settings->hardware.buffer_tokens;
    size_t bubble =
        settings->break_rule == BREAK_TRUE_SIZE ? packets_in(tokens) : (size_t)tokens / MAX_CHUNKS;
    return (size_t)settings->hardware.dynamic_vcs * packets_in(tokens) + 2 * bubble;
}

size_t network_node_packets(const struct settings *settings)
{
    size_t fifos =
        (size_t)settings->hardware.inject_fifos + (size_t)settings->hardware.receive_fifos + 2;
    return PORTS * input_packets(settings) + fifos * packets_in(FIFO_TOKENS);
}

/* A link starts a packet a cycle at most, and each packet or refund on it stands for tokens. */
static size_t link_notices(const struct settings *settings)
{
    size_t by_time = (size_t)hardware_hop_cycles(&settings->hardware, settings->link_delay);
    size_t by_tokens = input_packets(settings) + 1;
    return by_time < by_tokens ? by_time : by_tokens;
}

void network_lay_out(struct network *network, struct arena *arena, const struct settings *settings)
{
    size_t nodes = (size_t)geometry_nodes(&settings->geometry);
    size_t sources = nodes * (PORTS + (size_t)settings->hardware.inject_fifos + 1);
    network->settings = settings;
    network->nodes = (uint32_t)nodes;
    network->routers = arena_take(arena, nodes, sizeof *network->routers);
    network->injectors = arena_take(arena, nodes, sizeof *network->injectors);
    network->receiving = arena_take(arena, nodes * MAX_RECEIVE_PORTS, sizeof *network->receiving);
    wheel_lay_out(&network->wheel, arena, nodes,
                  (size_t)hardware_beats(&settings->hardware, MAX_CHUNKS) - 1);
    calendar_lay_out(&network->senders, arena, nodes);
    calendar_lay_out(&network->injections, arena, nodes * MAX_INJECT_PORTS);
    calendar_lay_out(&network->deliveries, arena, nodes * MAX_RECEIVE_PORTS);
    network->woken = arena_take(arena, sources, sizeof *network->woken);
    network->chosen.requests = arena_take(arena, sources, sizeof(struct request));
    network->granted.requests = arena_take(arena, sources, sizeof(struct request));
    network->started.requests = arena_take(arena, sources, sizeof(struct request));
    delay_line_lay_out(&network->arrivals, arena, nodes * PORTS * link_notices(settings));
    delay_line_lay_out(&network->link_refunds, arena, nodes * PORTS * link_notices(settings));
    delay_line_lay_out(&network->reception_refunds, arena, nodes * MAX_RECEIVE_PORTS * 2);
    pool_lay_out(&network->pool, arena, nodes * network_node_packets(settings));
}

/* SPEC R4 */
static uint8_t escape_port(uint32_t order, unsigned hints)
{
    unsigned x = hints & 0x03;
    unsigned y = hints & 0x0c;
    unsigned z = hints & 0x30;
    if (x && !(y && order & Y_BEFORE_X) && !(z && order & Z_BEFORE_X))
        return (uint8_t)lowest(x);
    if (y && !(z && order & Z_BEFORE_Y))
        return (uint8_t)lowest(y);
    return (uint8_t)lowest(z ? z : hints);
}

static struct rules rules_of(const struct settings *settings)
{
    const struct hardware *hardware = &settings->hardware;
    struct boot_registers boot = boot_registers(settings, 0);
    struct rules rules = {
        .chunk_beats = hardware_beats(hardware, 1),
        .arrival_delay = hardware_hop_cycles(hardware, settings->link_delay) - START_DELAY,
        .refund_delay = settings->link_delay + 1,
        .transfers = (unsigned)hardware->transfers,
        .priority_source = PORTS + (unsigned)hardware->inject_fifos,
        .priority_target = PORTS + (unsigned)hardware->receive_fifos,
        .inject_share = boot.value[REG_INJECT_SHARE],
        .break_rule = settings->break_rule,
    };
    for (int vc = 0; vc < MAX_VCS; vc++)
        if (hardware_has_vc(hardware, vc) && vc_is_dynamic(vc))
            rules.dynamic_vcs |= 1U << vc;
    for (unsigned hints = 1; hints < 1U << PORTS; hints++)
        rules.escape_port[hints] = escape_port(boot.value[REG_ORDER], hints);
    for (int source = 0; source < MAX_SOURCES; source++) {
        int number = source < PORTS ? source : source - PORTS;
        rules.reception[source] = (uint8_t)(PORTS + number % hardware->receive_fifos);
    }
    return rules;
}

static void boot_router(struct network *network, uint32_t node)
{
    const struct settings *settings = network->settings;
    struct router *router = &network->routers[node];
    struct boot_registers *boot = &network->injectors[node].boot;
    *boot = boot_registers(settings, (int)node);
    for (unsigned port = 0; port < PORTS; port++) {
        router->neighbor[port] =
            (uint32_t)geometry_neighbor(&settings->geometry, (int)node, (int)port);
        router->neighbor_coordinate[port] =
            register_byte(boot, port % 2 ? REG_MINUS_NEIGHBORS : REG_PLUS_NEIGHBORS, port / 2);
        for (int vc = 0; vc < MAX_VCS; vc++)
            if (hardware_has_vc(&settings->hardware, vc))
                router->targets[port].tokens[vc] = (uint8_t)settings->hardware.buffer_tokens;
        measure_room(&network->rules, &router->targets[port]);
    }
    for (unsigned target = PORTS; target < TARGET_DISCARD; target++)
        router->targets[target].tokens[0] = FIFO_TOKENS;
}

void network_boot(struct network *network, struct workload *workload)
{
    network->workload = workload;
    network->rules = rules_of(network->settings);
    for (uint32_t node = 0; node < network->nodes; node++) {
        boot_router(network, node);
        inject_boot(network, node);
    }
}
