/* Settings that are each in range, and do not go together. */
#include <stdlib.h>

#include "model/common/places.h"
#include "model/common/wiring.h"
#include "model/settings/config.h"
#include "model/settings/given.h"
#include "model/settings/outputs.h"
#include "model/settings/timing.h"
#include "model/settings/values.h"
#include "util/fail.h"

enum { MAX_VOQNET_NODES = 1024 };

static torus_status check_pattern(const torus_config *config, const struct settings *settings)
{
    const struct geometry *geometry = &settings->network.geometry;
    struct label shape = geometry_label(geometry);
    unsigned nodes = (unsigned)geometry_nodes(geometry);
    enum pattern pattern = settings->traffic.pattern;
    bool power_of_two = (nodes & (nodes - 1)) == 0;

    if (pattern == PATTERN_TRANSPOSE && (!power_of_two || __builtin_ctz(nodes) % 2 != 0))
        return config_refuse(
            config, "traffic",
            "does not fit the %u nodes of %s\n"
            "  It swaps the halves of a node id's bits, so it needs a power of 4.\n"
            "  Use a shape such as 4x4x4 or 16x16, or a pattern such as randperm.",
            nodes, shape.text);
    if (!power_of_two &&
        (pattern == PATTERN_BITREV || pattern == PATTERN_BITCOMP || pattern == PATTERN_SHUFFLE))
        return config_refuse(config, "traffic",
                             "does not fit the %u nodes of %s\n"
                             "  It works on the bits of a node id, so it needs a power of 2.\n"
                             "  Use a shape such as 8x4x4, or a pattern such as randperm.",
                             nodes, shape.text);
    if (pattern == PATTERN_LINEFILL && nodes == 1)
        return config_refuse(config, "traffic",
                             "has no line to fill on %s\n  Use a shape of two nodes or more.",
                             shape.text);
    if (pattern == PATTERN_LINEFILL && settings->network.hints == HINTS_MINUS)
        return config_refuse(config, "hints",
                             "does not fit linefill\n"
                             "  Its packets go in the plus direction. Leave out hints.");
    if (pattern == PATTERN_ALLTOALL && (double)nodes * nodes * settings->traffic.packets > 1e18)
        return config_refuse(config, "packets", "makes more than 1e18 packets on %s\n  Use fewer.",
                             shape.text);
    return TORUS_OK;
}

static torus_status check_schedule(const torus_config *config, const struct settings *settings)
{
    enum pattern pattern = settings->traffic.pattern;
    if (!(work_kind(settings) & WORK_BUILT_IN))
        return TORUS_OK;
    if (geometry_nodes(&settings->network.geometry) * settings->traffic.ranks_per_node == 1)
        return config_refuse(config, "traffic",
                             "has no one to send to\n  Use a shape of two nodes or more.");
    if (pattern != PATTERN_PINGPONG && __builtin_popcount(settings->traffic.chunk_sizes) > 1)
        return config_refuse(config, "chunks",
                             "does not fit %s\n  Its packets have one size. Give just one.",
                             traffic_label(&settings->traffic).text);
    if (pattern == PATTERN_BROADCAST && settings->network.hints != HINTS_AUTO)
        return config_refuse(config, "hints",
                             "does not fit broadcast\n"
                             "  Its packets go both ways round each ring. Leave out hints.");
    return TORUS_OK;
}

/* The settings of a run name both, and a sweep may vary the duty up to 100. */
static torus_status check_bursts(const torus_config *config, const struct settings *settings)
{
    if (traffic_is_steady(&settings->traffic) && config_has(config, "burst_cycles") &&
        !config_has(config, "burst_duty"))
        return config_refuse(
            config, "burst_cycles",
            "makes no bursts, as the sources are always on\n  Set burst_duty below 100.");
    return TORUS_OK;
}

static torus_status check_hot_spot(const torus_config *config, const struct settings *settings)
{
    const struct geometry *geometry = &settings->network.geometry;
    struct place spot = settings->traffic.argument;
    if (settings->traffic.pattern != PATTERN_HOTSPOT)
        return TORUS_OK;
    if (!place_is_inside(geometry, spot))
        return config_refuse(config, "traffic", "is outside %s\n  Name a node from (0,0,0) to %s.",
                             geometry_label(geometry).text,
                             node_label(geometry, geometry_nodes(geometry) - 1).text);
    if (wiring_node_is_dead(&settings->network, geometry_node(geometry, spot)))
        return config_refuse(config, "traffic",
                             "names a dead node\n  Nothing is sent to one. Name a live node.");
    if (settings->traffic.background_load > 0 && settings->traffic.hot_share == 100)
        return config_refuse(config, "background_load",
                             "has no node to send it\n"
                             "  All of them send to the hot spot. Set hot_share below 100.");
    if (settings->traffic.background_load == 0 && settings->traffic.hot_share == 0)
        return config_refuse(
            config, "hot_share",
            "leaves no traffic\n"
            "  No node sends to the hot spot. Set hot_share or background_load above 0.");
    return TORUS_OK;
}

static torus_status check_policy(const torus_config *config, const struct settings *settings)
{
    const struct hardware *hardware = &settings->network.hardware;
    if (hardware->vc_groups > 1 && hardware->vc_policy != POLICY_XORADAP)
        return config_refuse(config, "vc_groups",
                             "applies to xoradap only\n  No other policy has classes. "
                             "Set vc_policy = xoradap, or leave out vc_groups.");
    if (hardware_routes_in_order(hardware) && settings->network.routing != ROUTING_DETERMINISTIC)
        return config_refuse(config, "routing",
                             "contradicts vc_policy = %s\n  That policy routes in dimension order. "
                             "Leave out routing, or use vc_policy = xoradap or any.",
                             config_text(config, "vc_policy"));
    return TORUS_OK;
}

static struct label value_label(const char *key, const struct settings *settings)
{
    const struct setting *setting = setting_find(key);
    struct hardware hardware = settings->network.hardware;
    int value = *hardware_field(&hardware, setting);
    return setting->kind == KIND_CHOICE ? label_of("%s", setting->choices[value])
                                        : label_of("%d", value);
}

/* Either value may be a preset's, so the blame goes to the one that the user gave last. */
static torus_status check_hardware(const torus_config *config, const struct settings *settings)
{
    struct hardware_conflict conflict = hardware_conflict(&settings->network.hardware);
    if (!conflict.key)
        return TORUS_OK;
    bool blames_other = config_rank(config, conflict.other) > config_rank(config, conflict.key);
    const char *other = blames_other ? conflict.key : conflict.other;
    const char *preset = config_text(config, "preset");
    bool is_presets =
        preset && !config_has(config, other) && preset_value(preset, setting_find(other));
    return config_refuse(config, blames_other ? conflict.other : conflict.key,
                         "does not fit %s = %s%s\n  %s", other, value_label(other, settings).text,
                         is_presets ? ", which the preset sets" : "", conflict.why.text);
}

/* A shape, a packet or a VC that the router's parameters leave out. */
static torus_status check_carried(const torus_config *config, const struct settings *settings)
{
    const struct hardware *hardware = &settings->network.hardware;
    int needed = DIMENSIONS;
    while (needed > 1 && settings->network.geometry.size[needed - 1] == 1)
        needed--;
    if (needed > hardware->dimensions)
        return config_refuse(config, "dims",
                             "does not fit dimensions = %d\n"
                             "  The router has no ports for %c. Use a shape such as %s, or set "
                             "dimensions = %d.",
                             hardware->dimensions, 'X' + needed - 1,
                             hardware->dimensions == 1 ? "16" : "8x8", needed);
    if (largest_chunks(&settings->traffic) > hardware->max_chunks)
        return config_refuse(config, "chunks",
                             "does not fit max_chunks = %d\n  The router carries no longer packet. "
                             "Leave out chunks, or raise max_chunks.",
                             hardware->max_chunks);
    if (settings->traffic.priority_share > 0 && !hardware->priority)
        return config_refuse(config, "priority_share",
                             "does not fit priority = off\n  The router has no priority VC. Set "
                             "priority = on, or leave out priority_share.");
    return TORUS_OK;
}

/* The setting that asks for deposit packets, or NULL. */
static const char *deposit_key(const struct settings *settings)
{
    enum pattern pattern = settings->traffic.pattern;
    if (pattern == PATTERN_LINEFILL || pattern == PATTERN_BROADCAST)
        return "traffic";
    return settings->traffic.deposit_share > 0 ? "deposit_share" : NULL;
}

static torus_status check_deposit(const torus_config *config, const struct settings *settings)
{
    const char *key = deposit_key(settings);
    if (key && !settings->network.hardware.deposit)
        return config_refuse(config, key,
                             "needs a router with deposit\n"
                             "  With deposit = off, packets leave no copies. Set deposit = on.");
    if (key && network_has_faults(&settings->network))
        return config_refuse(config, key,
                             "does not work with faults\n"
                             "  A deposit packet keeps to its line, so it cannot go round one.\n"
                             "  Leave out %s, or dead_link and dead_node.",
                             key);
    return TORUS_OK;
}

/* What stands in the way of voqnet, with the remedy, or NULL. */
static const char *voqnet_obstacle(const struct settings *settings)
{
    if (settings->run.engine != ENGINE_MODEL)
        return "works in the model only\n"
               "  The RTL has no VC for each node. Use torus sim, with engine = model.";
    if (settings->run.check != CHECK_QUICK)
        return "has no pins for the checkers to watch\n  Use check = quick.";
    if (settings->output.record[0])
        return "has no pins to record\n  Leave out record.";
    if (settings->network.hardware.reliable)
        return "needs direct links\n"
               "  An acknowledgement has no room for a VC for each node. Set link = direct.";
    if (deposit_key(settings))
        return "carries no deposit packets\n"
               "  Use other traffic than linefill, with deposit_share = 0, or another policy.";
    if (geometry_nodes(&settings->network.geometry) > MAX_VOQNET_NODES)
        return "takes at most 1024 nodes\n"
               "  Every port has a VC for each node. Use smaller dims, or a policy such as xordet.";
    return NULL;
}

static torus_status check_voqnet(const torus_config *config, const struct settings *settings)
{
    if (settings->network.hardware.vc_policy != POLICY_VOQNET)
        return TORUS_OK;
    if (voqnet_obstacle(settings))
        return config_refuse(config, "vc_policy", "%s", voqnet_obstacle(settings));
    if (settings->network.hardware.guard)
        return config_refuse(config, "guard",
                             "contradicts vc_policy = voqnet\n"
                             "  That policy runs without the guard. Leave out guard.");
    return TORUS_OK;
}

static torus_status check_links(const torus_config *config, const struct settings *settings)
{
    const struct hardware *hardware = &settings->network.hardware;
    if (settings->network.bit_error_rate > 0 && !hardware->reliable)
        return config_refuse(config, "bit_error_rate",
                             "needs a reliable link\n"
                             "  A direct link has no CRC and retransmits nothing.\n"
                             "  Set link = reliable, or bit_error_rate = 0.");
    if (settings->network.break_rule != BREAK_NONE &&
        (hardware->reliable || hardware->vc_policy != POLICY_ANY))
        return config_refuse(config, "break_rule",
                             "does not work with %s\n"
                             "  It changes the rules of the plain router. Set %s.",
                             hardware->reliable ? "reliable links" : "a VC policy",
                             hardware->reliable ? "link = direct" : "vc_policy = any");
    return TORUS_OK;
}

torus_status conflicts_check_box(const torus_config *config, const char *key, const struct box *box,
                                 const struct geometry *geometry)
{
    if (place_is_inside(geometry, box->low) && place_is_inside(geometry, box->high))
        return TORUS_OK;
    return config_refuse(config, key, "is not inside %s\n  Name corners from (0,0,0) to %s.",
                         geometry_label(geometry).text,
                         node_label(geometry, geometry_nodes(geometry) - 1).text);
}

static torus_status check_rtl_nodes(const torus_config *config, const struct settings *settings)
{
    const struct geometry *geometry = &settings->network.geometry;
    const struct box *box = &settings->run.rtl_nodes;
    if (!box->is_given)
        return TORUS_OK;
    TRY(conflicts_check_box(config, "rtl_nodes", box, geometry));
    if (settings->run.engine != ENGINE_COSIM || settings->run.check != CHECK_ALL)
        return config_refuse(config, "rtl_nodes",
                             "needs the model to drive those nodes, and to compare them with\n"
                             "  Use torus cosim (engine = cosim), with check = all.");
    if (settings->output.record[0])
        return config_refuse(config, "rtl_nodes",
                             "leaves the other nodes without pins to record\n"
                             "  Leave out rtl_nodes or record.");
    return TORUS_OK;
}

static torus_status check_job(const torus_config *config, const struct settings *settings)
{
    const struct job_settings *job = &settings->job;
    if (job_is_interrupted(job) && !traffic_has_messages(&settings->traffic))
        return config_refuse(config, job->failures.count > 0 ? "fail_node" : "checkpoint_every",
                             "needs messages that arrive whole\n"
                             "  Leave out malformed_share and deposit_share.");
    if (job->failures.count > 0 && settings->traffic.pattern == PATTERN_BROADCAST)
        return config_refuse(
            config, "fail_node",
            "does not work with broadcast\n"
            "  Its deposit packets keep to lines of nodes, so its ranks cannot move.\n"
            "  Use broadcast-tree.");
    return TORUS_OK;
}

torus_status conflicts_refuse(const torus_config *config, const struct settings *settings)
{
    TRY(check_carried(config, settings));
    TRY(check_pattern(config, settings));
    TRY(check_schedule(config, settings));
    TRY(check_bursts(config, settings));
    TRY(check_hot_spot(config, settings));
    TRY(check_policy(config, settings));
    TRY(check_hardware(config, settings));
    TRY(check_voqnet(config, settings));
    TRY(check_deposit(config, settings));
    TRY(check_job(config, settings));
    TRY(check_rtl_nodes(config, settings));
    TRY(outputs_check(config, settings));
    return check_links(config, settings);
}
