#include "setup.h"

#include "fail.h"
#include "gates.h"

torus_status setup_load_plugin(const struct setup *setup, enum plugin_kind kind,
                               const struct plugin_api **plugin)
{
    const struct rtl_sources *sources = setup->gates ? setup->gates : setup->sources;
    return plugin_load(&(struct plugin_recipe){sources, &setup->settings->hardware, kind}, plugin);
}

torus_status setup_init(struct setup *setup, const struct settings *settings)
{
    *setup = (struct setup){.settings = settings};
    TRY(workload_new_totals(settings, &setup->totals));
    if (!has_rtl(settings))
        return TORUS_OK;
    TRY(rtl_sources_read(settings->rtl, &setup->sources));
    if (settings->netlist)
        TRY(gates_make(settings, &setup->gates));
    return setup_load_plugin(setup, settings->coverage ? PLUGIN_COVERAGE : PLUGIN_FAST,
                             &setup->plugin);
}

void setup_release(struct setup *setup)
{
    rtl_sources_free(setup->gates);
    rtl_sources_free(setup->sources);
    workload_free(setup->totals);
}
