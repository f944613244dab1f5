#include "sim/parts/setup.h"

#include "model/settings/rtl_parameters.h"
#include "util/fail.h"

torus_status setup_load_engine(const struct setup *setup, enum plugin_kind kind,
                               const struct rtl_engine **engine)
{
    if (!setup->lanes)
        return plugin_load(
            &(struct plugin_recipe){setup->sources, &setup->settings->network.hardware, kind},
            engine);
    *engine = &setup->lanes->engine;
    return TORUS_OK;
}

static torus_status read_sources(struct setup *setup)
{
    TRY(rtl_read_for(&setup->settings->network.hardware, setup->settings->input.rtl,
                     &setup->sources));
    if (!setup->settings->input.rtl[0])
        return TORUS_OK;
    struct rtl_sources *installed;
    TRY(rtl_sources_read("", &installed));
    setup->is_edited = installed->hash != setup->sources->hash;
    rtl_sources_free(installed);
    return TORUS_OK;
}

/* The qualifying runs count cover points, and one compiled router serves them and this run. An edit
 * may have removed a signal that a cover point names, which is no fault of the router. */
static torus_status choose_engine(struct setup *setup)
{
    if (setup->settings->run.coverage)
        return setup_load_engine(setup, PLUGIN_COVERAGE, &setup->engine);
    if (output_has_waveform(&setup->settings->output))
        return setup_load_engine(setup, PLUGIN_WAVEFORM, &setup->engine);
    if (setup->is_edited) {
        torus_status status = setup_load_engine(setup, PLUGIN_POINTS, &setup->engine);
        if (status != TORUS_BAD_INPUT)
            return status;
    }
    return setup_load_engine(setup, PLUGIN_FAST, &setup->engine);
}

static bool can_borrow_engine(const struct settings *settings, const struct settings *lender)
{
    return settings->run.netlist == lender->run.netlist &&
           settings->run.coverage == lender->run.coverage &&
           output_has_waveform(&settings->output) == output_has_waveform(&lender->output);
}

torus_status setup_init(struct setup *setup, const struct settings *settings,
                        const struct setup *lender, const struct rtl_engine *shared)
{
    *setup = (struct setup){.settings = settings,
                            .is_borrowed = lender,
                            .is_shared = shared,
                            .is_job = job_is_interrupted(&settings->job)};
    TRY(workload_new_totals(settings, &setup->totals));
    if (!has_rtl(settings))
        return TORUS_OK;
    if (!lender) {
        TRY(read_sources(setup));
        if (settings->run.netlist)
            TRY(lanes_new(settings, &setup->lanes));
        return choose_engine(setup);
    }
    setup->sources = lender->sources;
    setup->is_edited = lender->is_edited;
    setup->lanes = settings->run.netlist ? lender->lanes : NULL;
    setup->engine = shared ? shared : lender->engine;
    return shared || can_borrow_engine(settings, lender->settings) ? TORUS_OK
                                                                   : choose_engine(setup);
}

void setup_release(struct setup *setup)
{
    if (!setup->is_borrowed) {
        lanes_free(setup->lanes);
        rtl_sources_free(setup->sources);
    }
    workload_free(setup->totals);
}
