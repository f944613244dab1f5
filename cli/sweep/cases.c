/* The settings of each case, and what is wrong with any, before the first runs. */
#include <stdlib.h>

#include "cli/sweep/sweep_state.h"

torus_status sweep_case_config(const struct sweep *sweep, size_t number, torus_config **config)
{
    TRY(config_copy(sweep->config, config));
    for (size_t at = 0; at < SETTING_COUNT; at++)
        if (setting_table[at].is_incidental)
            config_forget(*config, setting_table[at].key);
    for (int axis = 0; axis < sweep->axes.count; axis++)
        TRY(torus_config_set(*config, sweep->axes.axes[axis].setting->key,
                             axes_value(&sweep->axes, number, axis)));
    return TORUS_OK;
}

torus_status sweep_blame(const struct sweep *sweep, size_t number, torus_status status)
{
    if (status == TORUS_OK || sweep->axes.count == 0)
        return status;
    return failure(status, "with %s: %s", axes_name(&sweep->axes, number, -1).text,
                   torus_last_error());
}

/* With --area these are the synthesis's, and a run that has no use for them would refuse them. */
torus_status sweep_run_config(const struct sweep *sweep, size_t number, torus_config **config)
{
    TRY(sweep_case_config(sweep, number, config));
    if (sweep->request->area && !sweep->first.run.netlist) {
        config_forget(*config, "target");
        config_forget(*config, "liberty");
        config_forget(*config, "ram_access_ns");
    }
    if (sweep->request->area && sweep->first.run.engine == ENGINE_MODEL)
        config_forget(*config, "rtl");
    return TORUS_OK;
}

static torus_status find_top(const torus_config *config, const struct settings *settings,
                             double *top)
{
    torus_sim *sim;
    TRY(torus_sim_new(config, &sim));
    torus_status status = torus_sim_stat(sim, "bound", top);
    torus_sim_free(sim);
    *top = fmin(*top * 100 / settings->traffic.hot_share, PORTS);
    return status;
}

/* A Dragonfly has defaults of its own, and would be compared on other terms unnoticed. */
static void note_unlike_defaults(struct sweep *sweep, const torus_config *config,
                                 const struct settings *settings)
{
    const struct settings *first = &sweep->first;
    sweep->has_unlike_defaults |=
        settings->network.topology.family != first->network.topology.family &&
        ((settings->network.hardware.link_bytes != first->network.hardware.link_bytes &&
          !config_has(config, "link_bytes")) ||
         (settings->network.link_delay != first->network.link_delay &&
          !config_has(config, "link_delay")) ||
         (settings->traffic.chunk_sizes != first->traffic.chunk_sizes &&
          !settings->input.trace[0] && !config_has(config, "chunks")));
}

static torus_status check_case(struct sweep *sweep, size_t number, double *top)
{
    struct settings settings;
    config_auto_t *config = NULL;
    TRY(sweep_run_config(sweep, number, &config));
    TRY(config_resolve(config, &settings));
    bool has_load = work_kind(&settings) & WORK_AT_LOAD;
    if (traffic_takes_messages(&settings.traffic))
        return config_refuse(config, "traffic",
                             "is for programs that send through the library\n"
                             "  Give --traffic a pattern, or use --trace FILE.");
    if (sweep->axes.has_curves && !has_load)
        return failure(TORUS_BAD_INPUT, "this traffic has no load to draw a curve over\n"
                                        "  Say what else to vary, as in --vary dims=4x4x4,8x8x8.");
    note_unlike_defaults(sweep, config, &settings);
    if (sweep->request->area)
        TRY(area_check(config, &settings));
    bool overloads = sweep->request->area && has_load && !config_has(config, "load");
    *top = NAN;
    if (sweep->axes.has_curves || overloads)
        return find_top(config, &settings, top);
    /* Only a simulation reads these. With one for all cases, the first run shows what is wrong. */
    bool has_own_files = axes_find(&sweep->axes, "trace") >= 0 ||
                         axes_find(&sweep->axes, "flows") >= 0 ||
                         axes_find(&sweep->axes, "map") >= 0;
    return has_own_files ? find_top(config, &settings, &(double){0}) : TORUS_OK;
}

static torus_status check_flags(const struct sweep *sweep)
{
    for (size_t at = 0; at < SETTING_COUNT; at++) {
        const char *key = setting_table[at].key;
        bool is_varied = axes_find(&sweep->axes, key) >= 0 ||
                         (sweep->axes.has_curves && strcmp(key, "load") == 0);
        if (is_varied && config_text(sweep->config, key) && !config_origin(sweep->config, key))
            return config_refuse(sweep->config, key,
                                 "is given, but the sweep varies it\n"
                                 "  Leave it out, or vary something else with --vary.");
    }
    return TORUS_OK;
}

/* They have the picture and the threads, which the runs do not. */
static torus_status find_whole_settings(const struct sweep *sweep, size_t number,
                                        struct settings *settings)
{
    static const char *const own_keys[] = {"plot", "threads"};
    config_auto_t *config = NULL;
    TRY(sweep_case_config(sweep, number, &config));
    for (size_t at = 0; at < sizeof own_keys / sizeof *own_keys; at++)
        if (config_text(sweep->config, own_keys[at]))
            TRY(torus_config_set(config, own_keys[at], config_text(sweep->config, own_keys[at])));
    return sweep_blame(sweep, number, config_resolve(config, settings));
}

torus_status sweep_prepare(struct sweep *sweep)
{
    TRY(axes_parse(sweep->request, &sweep->axes));
    TRY(check_flags(sweep));
    TRY(find_whole_settings(sweep, 0, &sweep->first));
    if (sweep->first.output.plot[0])
        TRY(sweep_check_picture(sweep));
    ALLOCATE(sweep->cases, sweep->axes.cases);
    for (size_t number = 0; number < sweep->axes.cases; number++) {
        if (sweep->first.output.plot[0])
            TRY(find_whole_settings(sweep, number, &(struct settings){0}));
        TRY(sweep_blame(sweep, number, check_case(sweep, number, &sweep->cases[number].top)));
        if (!(sweep->cases[number].points = json_array()))
            return out_of_memory();
    }
    return TORUS_OK;
}
