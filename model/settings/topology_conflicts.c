/* What a topology cannot be simulated with. */
#include <math.h>
#include <sys/param.h>

#include "model/settings/given.h"
#include "model/settings/topologies.h"
#include "model/settings/values.h"
#include "model/topology/dragonfly.h"

enum { MAX_SIMULATED_NODES = 1 << 20, MAX_SIMULATED_LINKS = 1 << 24, MAX_SIMULATED_RADIX = 4096 };

static torus_status check_network(const torus_config *config, const struct settings *settings)
{
    const struct topology *topology = &settings->network.topology;
    const struct family *family = topology->family;
    if (settings->run.engine != ENGINE_MODEL)
        return topology_refuse_for_rtl(config);
    if (family->stub == &crossbar_family)
        return config_refuse(config, "topology",
                             "is for torus topo alone\n"
                             "  The nearest that can be simulated is crossbar:%d.",
                             topology->nodes);
    if (family->stub)
        return config_refuse(config, "topology",
                             "is for torus topo alone\n"
                             "  The nearest that can be simulated is fattree:k=2,n=%ld.",
                             MAX(2, lround(log2(topology->nodes))));
    struct facts facts = family->facts(topology);
    if (topology->nodes > MAX_SIMULATED_NODES || facts.links > MAX_SIMULATED_LINKS ||
        facts.radix > MAX_SIMULATED_RADIX)
        return config_refuse(config, "topology",
                             "is too large to simulate\n"
                             "  Use %d nodes, %d links and %d ports on a router at most.",
                             MAX_SIMULATED_NODES, MAX_SIMULATED_LINKS, MAX_SIMULATED_RADIX);
    if (settings->run.check != CHECK_QUICK)
        return config_refuse(config, "check",
                             "needs pins, and a topology has none\n  Leave out check.");
    return TORUS_OK;
}

static torus_status check_routing(const torus_config *config, const struct settings *settings)
{
    const struct topology *topology = &settings->network.topology;
    const char *const *names = setting_find("routing")->choices;
    unsigned routings = topology->family ? topology->family->routings : (1U << ROUTING_MIN) - 1;
    if (is_dragonfly(topology) && dragonfly_groups(topology) < 3)
        routings = 1U << ROUTING_MIN;
    if (routings >> settings->network.routing & 1)
        return TORUS_OK;
    bool is_fixed = settings->network.routing == ROUTING_DETERMINISTIC ||
                    settings->network.routing == ROUTING_MIN;
    unsigned alike = routings & (is_fixed ? ROUTES_IN_ORDER : 1U << ROUTING_UGAL_L);
    const char *fitting[ROUTING_RES + 2] = {0};
    for (int routing = 0, count = 0; names[routing]; routing++)
        if (routings >> routing & 1)
            fitting[count++] = names[routing];
    return config_refuse(config, "routing", "does not fit %s\n  The nearest is %s. It takes %s.",
                         topology->family ? topology_label(topology).text : "the torus of dims",
                         names[__builtin_ctz(alike ? alike : routings)],
                         value_range(&(struct setting){.choices = fitting}).text);
}

static torus_status check_traffic(const torus_config *config, const struct settings *settings)
{
    const struct topology *topology = &settings->network.topology;
    enum pattern pattern = settings->traffic.pattern;
    if (pattern == PATTERN_NEXT_GROUP && !is_dragonfly(topology))
        return config_refuse(config, "traffic",
                             "needs the groups of a dragonfly\n"
                             "  Set topology = dragonfly, or use tornado, which is the nearest.");
    int bits = pattern == PATTERN_TRANSPOSE ? 2 : 1;
    bool is_of_bits = pattern >= PATTERN_TRANSPOSE && pattern <= PATTERN_SHUFFLE;
    int nodes = topology->nodes;
    if (topology->family && is_of_bits &&
        (nodes & (nodes - 1) || __builtin_ctz((unsigned)nodes) % bits))
        return config_refuse(config, "traffic",
                             "does not fit the %d nodes of %s\n"
                             "  It works on the bits of a node id, so it needs a power of %d.\n"
                             "  Use another size, or a pattern such as randperm.",
                             nodes, topology_label(topology).text, 1 << bits);
    if (topology->family &&
        (pattern == PATTERN_LINEFILL || pattern == PATTERN_BROADCAST || pattern == PATTERN_NONE))
        return config_refuse(config, "traffic",
                             "works on the torus of dims only\n"
                             "  With a topology, the nearest is %s.",
                             pattern == PATTERN_NONE ? "a trace" : "broadcast-tree");
    if (topology->family && pattern == PATTERN_HALO &&
        (topology->axes == 0 || topology->axes > DIMENSIONS))
        return config_refuse(config, "traffic",
                             "needs nodes on a grid of up to three axes, which %s has not\n"
                             "  Write the exchange as a trace, or as a .goal schedule.",
                             topology_label(topology).text);
    return TORUS_OK;
}

static torus_status check_tokens(const torus_config *config, const char *key, int tokens, int least,
                                 const char *why)
{
    if (tokens >= least)
        return TORUS_OK;
    return config_refuse(config, key, "is too small\n  %s Set %s to %d or more.", why, key, least);
}

static torus_status check_buffers(const torus_config *config, const struct settings *settings)
{
    const struct fabric *fabric = &settings->network.fabric;
    bool has_bubble =
        topology_has_rings(&settings->network.topology) && fabric->escape == ESCAPE_BUBBLE;
    bool is_worm = fabric->switching == SWITCHING_WORMHOLE;
    if (is_dragonfly(&settings->network.topology) &&
        (is_worm || fabric->switching == SWITCHING_CIRCUIT))
        return config_refuse(config, "switching",
                             "does not fit a dragonfly\n"
                             "  Its routings move whole packets. The nearest is cut-through.");
    if (fabric->switching == SWITCHING_CIRCUIT)
        return TORUS_OK;
    if (is_worm && has_bubble)
        return config_refuse(config, "escape",
                             "does not fit wormhole switching\n"
                             "  A bubble is room for a whole packet. Use escape = dateline.");
    if (fabric->vcs < topology_least_vcs(settings))
        return config_refuse(config, "vcs", "could deadlock with routing = %s%s\n  Use %d or more.",
                             setting_find("routing")->choices[settings->network.routing],
                             fabric->escape == ESCAPE_DATELINE ? " and a dateline" : "",
                             topology_least_vcs(settings));
    static const char whole[] = "Only under wormhole switching may a VC hold less than a packet.";
    int packet = topology_largest_packet(&settings->traffic);
    if (has_bubble)
        return check_tokens(config, "vc_tokens", fabric->vc_tokens, 2 * packet,
                            "A packet may enter a ring only with room for two.");
    TRY(check_tokens(config, "global_tokens", fabric->global_tokens, packet, whole));
    return check_tokens(config, "vc_tokens", fabric->vc_tokens, is_worm ? 1 : packet, whole);
}

torus_status topology_conflicts_refuse(const torus_config *config, const struct settings *settings)
{
    if (settings->network.topology.family)
        TRY(check_network(config, settings));
    TRY(check_routing(config, settings));
    TRY(check_traffic(config, settings));
    return settings->network.topology.family ? check_buffers(config, settings) : TORUS_OK;
}
