/* What all parts of a simulation in one process share, and only read. */
#ifndef TORUS_SIM_PARTS_SETUP_H
#define TORUS_SIM_PARTS_SETUP_H

#include "model/common/settings.h"
#include "model/hosts/workload.h"
#include "tb/lanes/lanes.h"
#include "tb/verilator/plugin.h"

struct setup {
    const struct settings *settings;
    struct workload *totals;

    /* NULL unless the engine needs them. */
    struct rtl_sources *sources;
    struct lanes *lanes; /* their gates, which run in their place */
    const struct rtl_engine *engine;
    bool is_edited;   /* the sources differ from the installed ones */
    bool is_borrowed; /* they are another setup's, as are the gates */
    bool is_shared;   /* the engine is one of lanes_share's */
    bool is_job;      /* it has checkpoints or failures, and so one part */
};

/* It takes the RTL of `lender`, unless that is NULL, and runs it on `shared` if that is given.
 * Release it even if this fails. */
torus_status setup_init(struct setup *setup, const struct settings *settings,
                        const struct setup *lender, const struct rtl_engine *shared);
void setup_release(struct setup *setup);

torus_status setup_load_engine(const struct setup *setup, enum plugin_kind kind,
                               const struct rtl_engine **engine);

static inline bool has_model(const struct settings *settings)
{
    return settings->run.engine == ENGINE_MODEL ||
           (settings->run.engine == ENGINE_COSIM && settings->run.check == CHECK_ALL);
}

static inline bool has_link_counts(const struct settings *settings)
{
    return has_model(settings) && !settings->network.topology.family &&
           (traffic_has_messages(&settings->traffic) || output_observes(&settings->output));
}

static inline bool has_rtl(const struct settings *settings)
{
    return settings->run.engine != ENGINE_MODEL;
}

static inline bool has_bench(const struct settings *settings)
{
    return settings->run.check != CHECK_QUICK;
}

static inline bool has_checkers(const struct settings *settings)
{
    return has_bench(settings) && !settings->run.rtl_nodes.is_given;
}

static inline bool has_pins(const struct settings *settings)
{
    return has_bench(settings) || settings->output.record[0];
}

static inline bool shows_all_pins(const struct settings *settings)
{
    return has_pins(settings) && !settings->run.rtl_nodes.is_given;
}

#endif
