#include "netlist.h"

#include "cache.h"
#include "fail.h"
#include "flow.h"

static torus_status make_in_folder(struct flow *flow, struct rtl_sources **gates)
{
    static const char *const outputs[] = {"models.v", "netlist.v", NULL};
    TRY(flow_prepare(flow));
    TRY(flow_put(flow, "cells.ys",
                 flow->library.count ? "read_liberty -ignore_miss_func cells.lib\n" : ""));
    if (!cache_restore(flow->key, flow->folder, outputs)) {
        TRY(flow_map(flow));
        TRY(flow_run_yosys(flow, "models"));
        cache_store(flow->key, flow->folder, outputs);
    }
    TRY(flow_put(flow, RTL_FILE_LIST, "models.v\nnetlist.v\n"));
    TRY(rtl_sources_read(flow->folder, gates));
    (*gates)->is_netlist = true;
    return path_format((*gates)->folder, "the netlist of %s", flow->sources->folder);
}

torus_status netlist_make(const struct settings *settings, const struct rtl_sources *sources,
                          struct rtl_sources **gates)
{
    char folder[PATH_MAX];
    TRY(folder_make_temporary(folder));
    struct flow flow = {
        .settings = settings, .sources = sources, .folder = folder, .to_simulate = true};
    torus_status status = make_in_folder(&flow, gates);
    flow_release(&flow);
    folder_remove(folder);
    return status;
}
