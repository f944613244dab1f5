#include "sim/parts/setup.h"

#include "tb/verilator/gates.h"
#include "util/fail.h"

torus_status setup_load_plugin(const struct setup *setup, enum plugin_kind kind,
                               const struct plugin_api **plugin)
{
    const struct rtl_sources *sources = setup->gates ? setup->gates : setup->sources;
    return plugin_load(&(struct plugin_recipe){sources, &setup->settings->network.hardware, kind},
                       plugin);
}

static torus_status read_sources(struct setup *setup)
{
    TRY(rtl_sources_read(setup->settings->input.rtl, &setup->sources));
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
static torus_status choose_plugin(struct setup *setup)
{
    if (setup->settings->run.coverage)
        return setup_load_plugin(setup, PLUGIN_COVERAGE, &setup->plugin);
    if (setup->is_edited && !setup->gates) {
        torus_status status = setup_load_plugin(setup, PLUGIN_POINTS, &setup->plugin);
        if (status != TORUS_BAD_INPUT)
            return status;
    }
    return setup_load_plugin(setup, PLUGIN_FAST, &setup->plugin);
}

static bool can_borrow_plugin(const struct settings *settings, const struct settings *lender)
{
    return settings->run.netlist == lender->run.netlist &&
           settings->run.coverage == lender->run.coverage;
}

torus_status setup_init(struct setup *setup, const struct settings *settings,
                        const struct setup *lender)
{
    *setup = (struct setup){.settings = settings, .is_borrowed = lender};
    TRY(workload_new_totals(settings, &setup->totals));
    if (!has_rtl(settings))
        return TORUS_OK;
    if (!lender) {
        TRY(read_sources(setup));
        if (settings->run.netlist)
            TRY(gates_make(settings, &setup->gates));
        return choose_plugin(setup);
    }
    setup->sources = lender->sources;
    setup->is_edited = lender->is_edited;
    setup->gates = settings->run.netlist ? lender->gates : NULL;
    setup->plugin = lender->plugin;
    return can_borrow_plugin(settings, lender->settings) ? TORUS_OK : choose_plugin(setup);
}

void setup_release(struct setup *setup)
{
    if (!setup->is_borrowed) {
        rtl_sources_free(setup->gates);
        rtl_sources_free(setup->sources);
    }
    workload_free(setup->totals);
}
