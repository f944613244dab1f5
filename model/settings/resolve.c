/* Combines defaults, preset, files and flags, and refuses what contradicts itself. */
#include <string.h>
#include <sys/param.h>

#include "model/settings/config.h"
#include "model/settings/given.h"
#include "model/settings/timing.h"
#include "model/settings/topologies.h"
#include "model/settings/values.h"
#include "util/words.h"

enum {
    WARMUP_CROSSINGS = 20,
    WARMUP_BURSTS = 4,
    WARMUP_STEP = 1000,
    WINDOW_WARMUPS = 5,
    WINDOW_WARMUPS_OF_FLOWS = 100, /* each flow is measured by itself, and some are light */
    MOST_WARMUPS = 50
};

static torus_status apply(const torus_config *config, const struct setting *setting,
                          struct settings *settings)
{
    for (size_t index = 0; index < config->given_count; index++)
        if (config->given[index].setting == setting)
            TRY(value_parse(setting, config->given[index].text, settings));
    if (config_has(config, setting->key))
        return TORUS_OK;
    const char *preset = config_text(config, "preset");
    const char *text = preset ? preset_value(preset, setting) : NULL;
    return text ? value_parse(setting, text, settings) : value_reset(setting, settings);
}

static const char *why_not(const struct setting *setting, const struct settings *settings)
{
    if (setting->kind == KIND_TRAFFIC || (setting->kind == KIND_PATH && !setting->is_incidental))
        return "A run has just one of a pattern, a trace and a flow table.";
    if (setting->only_work == WORK_HOTSPOT)
        return "It goes with traffic = hotspot:X,Y,Z.";
    if (setting->only_work == WORK_OF_RANKS)
        return "It places the ranks of a trace, a flow table, a halo or any collective but "
               "broadcast.";
    if (setting->only_work == WORK_SIZED)
        return "It is the size of a halo's messages, or of a collective.";
    if (setting->only_work == WORK_ALGORITHMS)
        return "It goes with allreduce, allgather and reducescatter.";
    if (setting->only_work == WORK_MESSAGES)
        return "It needs a job of messages: a trace, or one of the patterns from halo on.";
    if (work_kind(settings) & WORK_BUILT_IN)
        return "It sends a fixed amount, and ends when all of that has arrived.";
    if (work_kind(settings) == WORK_LINEFILL)
        return "It offers `packets` deposit packets for each line at once, and ends with the last.";
    if (work_kind(settings) == WORK_NONE)
        return "The program says what is sent and when, through torus_sim_send.";
    if (work_kind(settings) & WORK_FILES)
        return "The trace says what is sent and when, and the run ends with the last delivery.";
    if (work_kind(settings) == WORK_ALLTOALL)
        return "It offers `packets` for each pair at once, and ends with the last delivery.";
    if (work_kind(settings) == WORK_FLOWS)
        return "The table gives each flow its load and its destination, and every packet arrives.";
    return "Steady traffic is sized by load and cycles; packets goes with finite traffic.";
}

/* Work that is chosen at a higher rank replaces the lower one's, with all that went with it. */
static torus_status choose_work(const torus_config *config, struct settings *settings)
{
    int trace_rank = config_rank(config, "trace");
    int flows_rank = config_rank(config, "flows");
    int work_rank = MAX(MAX(trace_rank, flows_rank), config_rank(config, "traffic"));
    bool is_goal =
        has_ending(settings->input.trace, ".goal") || has_ending(settings->input.trace, ".goal.gz");
    if (work_rank > RANK_DEFAULT && (trace_rank == work_rank || flows_rank == work_rank)) {
        settings->traffic.pattern = trace_rank < work_rank ? PATTERN_FLOWS
                                    : is_goal              ? PATTERN_GOAL
                                                           : PATTERN_TRACE;
        settings->traffic.argument = (struct place){{0}};
    }
    if (settings->traffic.pattern == PATTERN_PINGPONG && settings->traffic.packets == 1 &&
        config_rank(config, "chunks") == RANK_DEFAULT)
        settings->traffic.chunk_sizes = (1U << settings->network.hardware.max_chunks) - 1;

    for (size_t index = 0; index < SETTING_COUNT; index++) {
        const struct setting *setting = &setting_table[index];
        if (!config_has(config, setting->key) || setting_fits_work(setting, settings))
            continue;
        if (config_rank(config, setting->key) >= work_rank)
            return config_refuse(
                config, setting->key, "does not apply to %s traffic\n  %s\n  Leave out %s.",
                traffic_label(&settings->traffic).text, why_not(setting, settings), setting->key);
        if (setting->kind != KIND_TRAFFIC)
            TRY(value_reset(setting, settings));
    }
    return TORUS_OK;
}

/* A policy that is chosen at a higher rank replaces what does not fit it. */
static void follow_policy(const torus_config *config, struct settings *settings)
{
    struct hardware *hardware = &settings->network.hardware;
    int rank = config_rank(config, "vc_policy");
    if (hardware_routes_in_order(hardware) && config_rank(config, "routing") < rank)
        settings->network.routing = ROUTING_DETERMINISTIC;
    if (hardware->vc_policy == POLICY_VOQNET && config_rank(config, "guard") < rank)
        hardware->guard = false;
    if (hardware->vc_policy != POLICY_XORADAP && config_rank(config, "vc_groups") < rank)
        hardware->vc_groups = 1;
    if (hardware->vc_groups == 0) {
        int largest_power_of_two = hardware->dynamic_vcs & -hardware->dynamic_vcs;
        hardware->vc_groups = hardware->vc_policy == POLICY_XORADAP ? largest_power_of_two : 1;
    }
}

/* The default shape has only the axes for which the router has ports. */
static void choose_shape(const torus_config *config, struct network_settings *network)
{
    if (config_rank(config, "dims") == RANK_DEFAULT)
        for (int dimension = network->hardware.dimensions; dimension < DIMENSIONS; dimension++)
            network->geometry.size[dimension] = 1;
}

/* Packets are full unless the user, or pingpong's own default, has chosen their sizes. */
static void choose_packets(const torus_config *config, struct settings *settings)
{
    struct network_settings *network = &settings->network;
    bool is_given =
        config_has(config, "chunks") && setting_fits_work(setting_find("chunks"), settings);
    if (!is_given && settings->traffic.chunk_sizes == 1U << (MAX_CHUNKS - 1))
        settings->traffic.chunk_sizes = 1U << (network->hardware.max_chunks - 1);
    network->cuts_through =
        hardware_is_short(&network->hardware) && settings->traffic.sender_duty == 100;
}

/* Of two sizes, that of the higher rank counts. */
static torus_status choose_size(const torus_config *config, struct settings *settings)
{
    struct traffic_settings *traffic = &settings->traffic;
    if (traffic->bytes == 0)
        return TORUS_OK;
    if (config_rank(config, "packets") == config_rank(config, "bytes"))
        return config_refuse(config, "bytes", "and packets both give the size\n  Leave out one.");
    if (config_rank(config, "packets") > config_rank(config, "bytes"))
        return value_reset(setting_find("bytes"), settings);
    if (work_kind(settings) == WORK_ALGORITHMS && !config_has(config, "algorithm"))
        traffic->algorithm = faster_algorithm(&settings->network, traffic);
    return value_reset(setting_find("packets"), settings);
}

static void choose_length(const torus_config *config, struct settings *settings)
{
    if (!traffic_is_steady(&settings->traffic))
        return;
    int64_t warmup =
        roundup(WARMUP_CROSSINGS * crossing_cycles(&settings->network, &settings->traffic) +
                    WARMUP_BURSTS * burst_period(&settings->traffic),
                WARMUP_STEP);
    int64_t congestion =
        roundup(congestion_cycles(&settings->network, &settings->traffic), WARMUP_STEP);
    if (config_rank(config, "warmup") == RANK_DEFAULT)
        settings->traffic.warmup = MAX(warmup, MIN(congestion, MOST_WARMUPS * warmup));
    if (config_rank(config, "cycles") == RANK_DEFAULT)
        settings->traffic.cycles =
            warmup *
            (settings->traffic.pattern == PATTERN_FLOWS ? WINDOW_WARMUPS_OF_FLOWS : WINDOW_WARMUPS);
}

/* An engine that is chosen at a higher rank drops what only the lower one's engine could use. */
static torus_status choose_engine(const torus_config *config, struct settings *settings)
{
    bool model = settings->run.engine == ENGINE_MODEL;
    int engine_rank = config_rank(config, "engine");
    if (config_rank(config, "check") == RANK_DEFAULT)
        settings->run.check = model ? CHECK_QUICK : CHECK_ALL;
    if (model && config_rank(config, "rtl") < engine_rank)
        TRY(value_reset(setting_find("rtl"), settings));
    if (model && config_rank(config, "netlist") < engine_rank)
        settings->run.netlist = false;
    if (settings->run.engine != ENGINE_COSIM && config_origin(config, "rtl_nodes"))
        TRY(value_reset(setting_find("rtl_nodes"), settings));
    if (model)
        return TORUS_OK;

    if (settings->network.break_rule != BREAK_NONE)
        return config_refuse(config, "break_rule",
                             "works in the model only\n"
                             "  The RTL keeps every rule. Use torus sim, with engine = model.");
    if (settings->run.check == CHECK_QUICK && config_rank(config, "check") >= engine_rank)
        return config_refuse(config, "check",
                             "works in the model only\n"
                             "  The RTL is checked at its pins. Use check = rules or check = all.");
    if (settings->run.check == CHECK_QUICK)
        settings->run.check = CHECK_ALL;
    return TORUS_OK;
}

/* Where only some nodes have RTL, "all" means those, and the default is the first of them. */
static void choose_waveform_nodes(const torus_config *config, struct settings *settings)
{
    const struct geometry *geometry = &settings->network.geometry;
    struct box with_rtl = settings->run.rtl_nodes;
    if (!output_has_waveform(&settings->output))
        return;
    if (!with_rtl.is_given)
        with_rtl =
            (struct box){true, .high = geometry_place(geometry, geometry_nodes(geometry) - 1)};
    if (!config_has(config, "waveform_nodes"))
        settings->output.waveform_nodes = (struct box){true, with_rtl.low, with_rtl.low};
    else if (!settings->output.waveform_nodes.is_given)
        settings->output.waveform_nodes = with_rtl;
}

/* A target that is chosen at a higher rank drops what only standard cells have. */
static torus_status choose_target(const torus_config *config, struct settings *settings)
{
    if (settings->run.netlist && synth_targets_fpga(&settings->synth))
        return config_refuse(config, "target",
                             "cannot be simulated\n"
                             "  Yosys has no working model of block RAM. With netlist = on, use "
                             "asic or generic.");
    const struct {
        const char *key;
        bool used;
    } of_cells[] = {{"liberty", settings->synth.liberty.count > 0},
                    {"ram_liberty", settings->synth.ram_liberty.count > 0},
                    {"ram_access_ns", settings->synth.ram_access_ns > 0}};
    for (size_t at = 0; at < sizeof of_cells / sizeof *of_cells; at++) {
        const char *key = of_cells[at].key;
        if (settings->synth.target == TARGET_ASIC || !of_cells[at].used)
            continue;
        if (config_rank(config, key) >= config_rank(config, "target"))
            return config_refuse(config, key,
                                 "applies to standard cells only\n"
                                 "  Leave out %s, or set target = asic.",
                                 key);
        TRY(value_reset(setting_find(key), settings));
    }
    return TORUS_OK;
}

torus_status config_resolve(const torus_config *config, struct settings *settings)
{
    memset(settings, 0, sizeof *settings);
    settings->run.coverage = config->coverage;
    for (size_t index = 0; index < SETTING_COUNT; index++)
        TRY(apply(config, &setting_table[index], settings));
    if (config_rank(config, "follow") == RANK_DEFAULT)
        settings->output.follow = FOLLOW_NONE;
    choose_shape(config, &settings->network);
    TRY(faults_gather(config, settings));
    TRY(topology_choose(config, settings));
    TRY(choose_work(config, settings));
    follow_policy(config, settings);
    choose_packets(config, settings);
    TRY(choose_size(config, settings));
    choose_length(config, settings);
    TRY(choose_engine(config, settings));
    choose_waveform_nodes(config, settings);
    TRY(choose_target(config, settings));
    TRY(topology_conflicts_refuse(config, settings));
    return conflicts_refuse(config, settings);
}
