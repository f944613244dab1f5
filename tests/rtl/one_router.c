#include "tests/rtl/one_router.h"

#include "util/fail.h"

torus_status plugin_load_for(const struct settings *settings, enum plugin_kind kind,
                             const struct rtl_engine **engine)
{
    struct rtl_sources *sources = NULL;
    TRY(rtl_sources_read(settings->input.rtl, &sources));
    torus_status status =
        plugin_load(&(struct plugin_recipe){sources, &settings->network.hardware, kind}, engine);
    rtl_sources_free(sources);
    return status;
}

torus_status run_one_router(const struct rtl_engine *engine, const struct hardware *hardware,
                            unsigned seed, int cycles)
{
    struct node_bench bench;
    torus_status status =
        node_bench_init(&bench, engine, hardware, (struct stimulus){seed, ALL_FEATURES, cycles});
    if (status == TORUS_OK)
        status = node_bench_run(&bench, cycles);
    node_bench_release(&bench);
    return status;
}
