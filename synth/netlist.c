/* The program torus-netlist, which the library runs for netlist = on. From a settings file it
 * makes, in the present folder, the router's gates with models of their cells and RAMs, and a list
 * of those files. It prints nothing but its failure. */
#include <unistd.h>

#include "model/common/settings.h"
#include "model/settings/config.h"
#include "synth/flow.h"
#include "util/cache.h"

static torus_status make_gates(struct flow *flow)
{
    static const char *const outputs[] = {"models.v", "netlist.v", NULL};
    TRY(flow_prepare(flow));
    TRY(flow_put(flow, "cells.ys",
                 flow->library.count ? "read_liberty -ignore_miss_func cells.lib\n" : ""));
    if (!cache_restore(flow->key, flow->folder, outputs)) {
        TRY(flow_check(flow));
        TRY(flow_map(flow));
        TRY(flow_run_yosys(flow, "models"));
        cache_store(flow->key, flow->folder, outputs);
    }
    return flow_put(flow, RTL_FILE_LIST, "models.v\nnetlist.v\n");
}

static torus_status run(torus_config *config, const char *settings_file)
{
    struct settings settings;
    struct rtl_sources *sources = NULL;
    char folder[PATH_MAX];
    if (!getcwd(folder, sizeof folder))
        return failure(TORUS_SYSTEM, "cannot find the present folder: %m");
    TRY(torus_config_load(config, settings_file));
    TRY(config_resolve(config, &settings));
    TRY(rtl_sources_read(settings.input.rtl, &sources));
    struct flow flow = {.hardware = &settings.network.hardware,
                        .settings = &settings.synth,
                        .sources = sources,
                        .folder = folder,
                        .to_simulate = true};
    torus_status status = make_gates(&flow);
    flow_release(&flow);
    rtl_sources_free(sources);
    return status;
}

int main(int argc, char **argv)
{
    torus_config *config = torus_config_new();
    torus_status status =
        argc == 2 ? run(config, argv[1])
                  : failure(TORUS_BAD_INPUT, "this is a part of torus cosim --netlist on\n");
    if (status != TORUS_OK)
        fputs(torus_last_error(), stderr);
    torus_config_free(config);
    return (int)status;
}
