/* Combines defaults, preset, files and flags, and refuses what contradicts itself. */
#include <string.h>
#include <sys/param.h>

#include "config.h"
#include "fail.h"
#include "given.h"
#include "timing.h"
#include "values.h"
#include "words.h"

enum { WARMUP_CROSSINGS = 20, WARMUP_STEP = 1000, WINDOW_WARMUPS = 5 };

/* Opens the last report with the setting that is at fault, and its place. */
static torus_status blame(const torus_config *config, const char *key)
{
    const struct given *given = config_given(config, key);
    return failure(TORUS_BAD_INPUT, "%s%s%s = %s %s", given->origin ? given->origin : "",
                   given->origin ? ": " : "", key, given->text, torus_last_error());
}

#define refuse(config, key, ...) (fail_report(__VA_ARGS__), blame(config, key))

static int rank_of(const torus_config *config, const char *key)
{
    return config_given(config, key)->rank;
}

static torus_status apply(const torus_config *config, const struct setting *setting,
                          struct settings *settings)
{
    const char *preset = config_given(config, "preset")->text;
    const char *text = config_given(config, setting->key)->text;
    if (!text && preset)
        text = preset_value(preset, setting);
    if (!text)
        text = setting->initial;
    return text ? value_parse(setting, text, settings) : TORUS_OK;
}

static torus_status reset(const struct setting *setting, struct settings *settings)
{
    if (setting->initial)
        return value_parse(setting, setting->initial, settings);
    memset((char *)settings + setting->offset, 0,
           setting->kind == KIND_PATH ? PATH_MAX : sizeof(int64_t));
    return TORUS_OK;
}

static const char *why_not(const struct setting *setting, const struct settings *settings)
{
    if (setting->kind == KIND_TRAFFIC)
        return "A run has a pattern or a trace, not both.";
    if (work_kind(settings) == WORK_TRACE)
        return "The trace says what is sent and when, and the run ends with the last delivery.";
    if (work_kind(settings) == WORK_ALLTOALL)
        return "It offers `packets` for each pair at once, and ends with the last delivery.";
    return "Steady traffic is sized by load and cycles; packets goes with traffic = alltoall.";
}

/* Work that is chosen at a higher rank replaces the lower one's, with all that went with it. */
static torus_status choose_work(const torus_config *config, struct settings *settings)
{
    int trace_rank = rank_of(config, "trace");
    int work_rank = MAX(trace_rank, rank_of(config, "traffic"));
    if (trace_rank > RANK_DEFAULT && trace_rank == work_rank)
        settings->traffic = (struct traffic){.pattern = PATTERN_TRACE};

    for (size_t index = 0; index < SETTING_COUNT; index++) {
        const struct setting *setting = &setting_table[index];
        const struct given *given = &config->given[index];
        if (!given->text || setting_fits_work(setting, settings))
            continue;
        if (given->rank >= work_rank)
            return refuse(
                config, setting->key, "does not apply to %s traffic\n  %s\n  Leave out %s.",
                traffic_label(&settings->traffic).text, why_not(setting, settings), setting->key);
        if (setting->kind != KIND_TRAFFIC)
            TRY(reset(setting, settings));
    }
    return TORUS_OK;
}

static torus_status check_pattern(const torus_config *config, const struct settings *settings)
{
    const struct geometry *geometry = &settings->geometry;
    struct label shape = geometry_label(geometry);
    unsigned nodes = (unsigned)geometry_nodes(geometry);
    enum pattern pattern = settings->traffic.pattern;
    bool power_of_two = (nodes & (nodes - 1)) == 0;

    if (pattern == PATTERN_TRANSPOSE && (!power_of_two || __builtin_ctz(nodes) % 2 != 0))
        return refuse(config, "traffic",
                      "does not fit the %u nodes of %s\n"
                      "  It swaps the halves of a node id's bits, so it needs a power of 4.\n"
                      "  Use a shape such as 4x4x4 or 16x16, or a pattern such as randperm.",
                      nodes, shape.text);
    if (!power_of_two &&
        (pattern == PATTERN_BITREV || pattern == PATTERN_BITCOMP || pattern == PATTERN_SHUFFLE))
        return refuse(config, "traffic",
                      "does not fit the %u nodes of %s\n"
                      "  It works on the bits of a node id, so it needs a power of 2.\n"
                      "  Use a shape such as 8x4x4, or a pattern such as randperm.",
                      nodes, shape.text);
    if (pattern == PATTERN_HOTSPOT && !place_is_inside(geometry, settings->traffic.argument))
        return refuse(config, "traffic", "is outside %s\n  Name a node from (0,0,0) to %s.",
                      shape.text, node_label(geometry, (int)nodes - 1).text);
    if (pattern == PATTERN_ALLTOALL && (double)nodes * nodes * settings->packets > 1e18)
        return refuse(config, "packets", "makes more than 1e18 packets on %s\n  Use fewer.",
                      shape.text);
    return TORUS_OK;
}

static void choose_length(const torus_config *config, struct settings *settings)
{
    if (!settings_are_steady(settings))
        return;
    int64_t warmup = roundup(WARMUP_CROSSINGS * crossing_cycles(settings), WARMUP_STEP);
    if (rank_of(config, "warmup") == RANK_DEFAULT)
        settings->warmup = warmup;
    if (rank_of(config, "cycles") == RANK_DEFAULT)
        settings->cycles = WINDOW_WARMUPS * warmup;
}

/* An engine that is chosen at a higher rank drops what only the lower one's engine could use. */
static torus_status choose_engine(const torus_config *config, struct settings *settings)
{
    bool model = settings->engine == ENGINE_MODEL;
    int engine_rank = rank_of(config, "engine");
    if (rank_of(config, "check") == RANK_DEFAULT)
        settings->check = model ? CHECK_QUICK : CHECK_ALL;
    if (model && rank_of(config, "rtl") < engine_rank)
        return reset(setting_find("rtl"), settings);
    if (model)
        return TORUS_OK;

    if (settings->break_rule != BREAK_NONE)
        return refuse(config, "break_rule",
                      "works in the model only\n"
                      "  The RTL keeps every rule. Use torus sim, with engine = model.");
    if (settings->check == CHECK_QUICK && rank_of(config, "check") >= engine_rank)
        return refuse(config, "check",
                      "works in the model only\n"
                      "  The RTL is checked at its pins. Use check = rules or check = all.");
    if (settings->check == CHECK_QUICK)
        settings->check = CHECK_ALL;
    return TORUS_OK;
}

torus_status config_resolve(const torus_config *config, struct settings *settings)
{
    memset(settings, 0, sizeof *settings);
    for (size_t index = 0; index < SETTING_COUNT; index++)
        TRY(apply(config, &setting_table[index], settings));
    TRY(choose_work(config, settings));
    TRY(check_pattern(config, settings));
    choose_length(config, settings);
    return choose_engine(config, settings);
}
