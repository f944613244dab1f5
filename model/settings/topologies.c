#include "model/settings/topologies.h"

#include <string.h>
#include <sys/param.h>

#include "model/settings/given.h"
#include "model/settings/timing.h"
#include "model/settings/values.h"
#include "model/topology/dragonfly.h"

enum { USUAL_VCS = 3 };

static const char NO_BUFFERS[] = "A circuit takes whole links, and passes no buffer.";

static bool is_among(const char *key, const char *const *keys)
{
    while (*keys && strcmp(*keys, key) != 0)
        keys++;
    return *keys;
}

/* Why the setting means nothing on the run's network, or NULL. */
static const char *misfit(const struct setting *setting, const struct settings *settings)
{
    const char *key = setting->key;
    static const char *const of_buffers[] = {"escape",  "vcs",       "vc_tokens",
                                             "speedup", "transfers", NULL};
    const struct topology *topology = &settings->network.topology;
    if (!topology->family)
        return setting->networks == ON_TOPOLOGIES_ALONE
                   ? "The RTL's router has no such choice. To try it on a torus, "
                     "set topology = torus:4x4x4 or another shape."
                   : NULL;
    if (strcmp(key, "dims") == 0)
        return "A topology has a size of its own.";
    if (strcmp(key, "dynamic_vcs") == 0 || strcmp(key, "buffer_tokens") == 0)
        return "A topology's buffers are set by vcs and vc_tokens.";
    if (!setting->networks)
        return "Only the RTL's torus, which dims chooses, has it.";
    if (strncmp(key, "global_", strlen("global_")) == 0 && !is_dragonfly(topology))
        return "Only a dragonfly has global links.";
    if (strcmp(key, "escape") == 0 && !topology_has_rings(topology))
        return "Only rings need a bubble or a dateline.";
    if (settings->network.fabric.switching == SWITCHING_CIRCUIT && is_among(key, of_buffers))
        return NO_BUFFERS;
    if (topology->routers == 1 && strcmp(key, "link_delay") == 0)
        return "It has one router, and so no links between routers.";
    return NULL;
}

bool setting_fits_network(const struct setting *setting, const struct settings *settings)
{
    return !misfit(setting, settings);
}

/* A family may have a default of its own. */
static torus_status set_default(const struct setting *setting, struct settings *settings)
{
    const struct family *family = settings->network.topology.family;
    for (const char *const *pair = family ? family->defaults : NULL; pair && *pair; pair += 2)
        if (strcmp(pair[0], setting->key) == 0)
            return value_parse(setting, pair[1], settings);
    return value_reset(setting, settings);
}

/* A network that is chosen at a higher rank drops what only the lower one's had. */
static torus_status settle(const torus_config *config, const struct setting *setting, int rank,
                           struct settings *settings)
{
    const char *why = misfit(setting, settings);
    int own_rank = config_rank(config, setting->key);
    if (own_rank == RANK_DEFAULT)
        return setting->initial && settings->network.topology.family
                   ? set_default(setting, settings)
                   : TORUS_OK;
    if (!why || setting->kind == KIND_TOPOLOGY)
        return TORUS_OK;
    bool is_ruled_by_switching = why == NO_BUFFERS;
    if (own_rank < MAX(rank, is_ruled_by_switching ? config_rank(config, "switching") : 0))
        return set_default(setting, settings);
    fail_report("does not apply to %s\n  %s\n  Leave out %s.",
                is_ruled_by_switching ? "circuit switching"
                : settings->network.topology.family
                    ? topology_label(&settings->network.topology).text
                    : "the torus of dims",
                why, setting->key);
    return config_blame(config, setting->key);
}

/* Patterns and places go by up to three axes. Any other network is one row of nodes to them. */
static struct geometry geometry_of(const struct topology *topology)
{
    struct geometry geometry = {.size = {topology->nodes, 1, 1}};
    for (int axis = 0; topology->axes <= DIMENSIONS && axis < topology->axes; axis++) {
        geometry.size[axis] = topology->axis[axis].size;
        geometry.mesh[axis] = !topology->axis[axis].is_ring;
    }
    return geometry;
}

/* A routing that only the lower rank's network had is dropped too. */
static void choose_routing(const torus_config *config, int rank, struct settings *settings)
{
    const struct family *family = settings->network.topology.family;
    unsigned routings = family ? family->routings : (1U << ROUTING_MIN) - 1;
    int own_rank = config_rank(config, "routing");
    if (routings && !(routings >> settings->network.routing & 1) && own_rank < MAX(rank, 1))
        settings->network.routing = (enum routing)__builtin_ctz(routings);
}

int topology_least_vcs(const struct settings *settings)
{
    const struct family *family = settings->network.topology.family;
    return family->least_vcs ? family->least_vcs(&settings->network) : 1;
}

static void choose_buffers(const torus_config *config, struct settings *settings)
{
    struct fabric *fabric = &settings->network.fabric;
    bool has_rings = topology_has_rings(&settings->network.topology);
    if (config_rank(config, "escape") == RANK_DEFAULT || !has_rings)
        fabric->escape =
            has_rings && fabric->switching == SWITCHING_WORMHOLE ? ESCAPE_DATELINE : ESCAPE_BUBBLE;
    /* As in the RTL, a cube's deterministic packets have their escape VCs alone. */
    bool is_frugal = settings->network.routing == ROUTING_DETERMINISTIC &&
                     !settings->network.topology.family->is_switched;
    if (fabric->switching == SWITCHING_CIRCUIT)
        fabric->vcs = 1;
    else if (fabric->vcs == 0)
        fabric->vcs = MAX(topology_least_vcs(settings), is_frugal ? 1 : USUAL_VCS);
}

torus_status topology_choose(const torus_config *config, struct settings *settings)
{
    int rank = config_rank(config, "topology");
    if (config_rank(config, "dims") > rank) {
        settings->network.topology = (struct topology){0};
        rank = rank == RANK_DEFAULT ? rank : config_rank(config, "dims");
    }
    for (size_t index = 0; index < SETTING_COUNT; index++)
        TRY(settle(config, &setting_table[index], rank, settings));
    choose_routing(config, rank, settings);
    if (settings->network.topology.family) {
        settings->network.geometry = geometry_of(&settings->network.topology);
        settings->network.hardware.guard = false;
        choose_buffers(config, settings);
    }
    return TORUS_OK;
}

torus_status topology_refuse_for_rtl(const torus_config *config)
{
    const char *text = config_text(config, "topology");
    struct topology topology;
    if (!text || config_rank(config, "dims") > config_rank(config, "topology") ||
        topology_parse(text, &topology) != TORUS_OK || !topology.family)
        return TORUS_OK;
    return config_refuse(config, "topology", "has no RTL\n  " TOPOLOGY_REMEDY);
}

int topology_largest_packet(const struct traffic_settings *traffic)
{
    return traffic->pattern >= PATTERN_PINGPONG ? MAX_CHUNKS : largest_chunks(traffic);
}

static int64_t path_latency(const struct network_settings *network, int chunks, int hops,
                            int global)
{
    const struct hardware *hardware = &network->hardware;
    const struct fabric *fabric = &network->fabric;
    int64_t hop = hardware_hop_cycles(hardware, network->link_delay);
    if (fabric->switching == SWITCHING_STORE_AND_FORWARD)
        hop += hardware_beats(hardware, chunks) - hardware_header_beats(hardware);
    if (fabric->switching == SWITCHING_CIRCUIT)
        hop += 2 * (network->link_delay + 1);
    return idle_latency(network, chunks, 0) + hops * hop +
           global * (fabric->global_delay - network->link_delay);
}

/* A worm that is longer than a VC's buffer waits for its tokens on the way. */
int64_t topology_crossing_cycles(const struct network_settings *network,
                                 const struct traffic_settings *traffic)
{
    const struct topology *topology = &network->topology;
    int chunks = largest_chunks(traffic);
    int global = !is_dragonfly(topology) ? 0 : network->routing == ROUTING_MIN ? 1 : 2;
    int hops = !global ? topology->family->facts(topology).diameter
                       : 2 * global + 1 + (network->routing == ROUTING_PAR);
    int waits = network->fabric.switching == SWITCHING_WORMHOLE
                    ? (chunks - 1) / network->fabric.vc_tokens
                    : 0;
    return path_latency(network, chunks, hops + 2 * waits, global);
}
