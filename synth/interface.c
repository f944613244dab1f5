/* The cost of torus_axis_node beyond its router, by the router's flow in a folder of its own. */
#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "model/settings/config.h"
#include "synth/report.h"
#include "synth/work_folder.h"
#include "util/fail.h"
#include "util/json.h"

/* An export has the interface beside the router, and its user may have edited either. */
static torus_status find_sources(const char *rtl, char folder[PATH_MAX])
{
    TRY(path_format(folder, "%s/axis", rtl));
    return access(folder, F_OK) == 0 ? path_format(folder, "%s", rtl)
                                     : path_installed(folder, "share/torus/export");
}

static torus_status put_source(struct flow *flow, const char *path)
{
    AUTO_FREE char *text = NULL;
    char name[PATH_MAX];
    TRY(file_read(path, TORUS_BAD_INPUT, &text, NULL));
    TRY(path_format(name, "axis/%s", basename(path)));
    return flow_put(flow, name, text);
}

static int is_verilog(const struct dirent *entry)
{
    return fnmatch("*.v", entry->d_name, FNM_PERIOD) == 0;
}

static torus_status put_sources(struct flow *flow, const char *folder)
{
    char path[PATH_MAX];
    TRY(path_format(path, "%s/axis", flow->folder));
    TRY(folder_make(path));
    TRY(path_format(path, "%s/example/torus_boot.v", folder));
    TRY(put_source(flow, path));
    TRY(path_format(path, "%s/axis", folder));
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_verilog, alphasort);
    if (count < 0)
        return failure(TORUS_BAD_INPUT, "cannot read %s: %m", path);
    torus_status status = TORUS_OK;
    for (int at = 0; at < count; at++) {
        if (status == TORUS_OK)
            status = path_format(path, "%s/axis/%s", folder, entries[at]->d_name);
        if (status == TORUS_OK)
            status = put_source(flow, path);
        free(entries[at]);
    }
    free(entries);
    return status;
}

static torus_status put_read_script(struct flow *flow)
{
    AUTO_FREE char *text = NULL;
    size_t size = 0;
    FILE *script = open_memstream(&text, &size);
    if (!script)
        return out_of_memory();
    fputs("script interface.ys :cut\nhierarchy -top torus_axis_node", script);
    flow_write_parameters(flow, script);
    fprintf(script, "%s\nscript interface.ys cut:\n",
            flow->hardware->dimensions == 1 ? " -chparam SizeY 1" : "");
    return fclose(script) == 0 ? flow_put(flow, "read.ys", text) : out_of_memory();
}

static torus_status measure(struct flow *flow, const struct macros *macros, json_t *figures)
{
    bool cached = false;
    TRY(folder_make(flow->folder));
    TRY(flow_prepare(flow));
    TRY(put_sources(flow, flow->sources->folder));
    TRY(put_read_script(flow));
    TRY(size_restore(flow, &cached));
    TRY(size_add(flow, cached, figures));
    return totals_add(flow, macros, figures, NULL);
}

/* Only the router's pins matter here, so the installed one serves. */
torus_status interface_measure(const struct flow *router, const struct macros *macros,
                               json_t *report)
{
    json_t *figures = json_object();
    if (json_object_set_new(report, "interface", figures) != 0)
        return out_of_memory();
    struct rtl_sources *sources = NULL;
    TRY(rtl_sources_read("", &sources));
    struct flow flow = {.hardware = router->hardware,
                        .settings = router->settings,
                        .sources = sources,
                        .folder = WORK_FOLDER "/" INTERFACE_FOLDER};
    torus_status status = find_sources(router->sources->folder, sources->folder);
    if (status == TORUS_OK)
        status = measure(&flow, macros, figures);
    flow_release(&flow);
    rtl_sources_free(sources);
    json_t *top = json_array_get(json_object_get(figures, "modules"), 0);
    json_object_set_new(top, "name", json_string("torus_axis_node"));
    return status;
}

static const char *logic_key(const struct synth_settings *settings)
{
    return settings->target == TARGET_ASIC ? "area_um2"
           : synth_targets_fpga(settings)  ? "luts"
                                           : "cells";
}

void interface_add_share(const struct synth_settings *settings, json_t *report)
{
    json_t *figures = json_object_get(report, "interface");
    const char *key = logic_key(settings);
    json_object_set_new(figures, "logic_share",
                        real_to_json(figure(figures, key) / figure(report, key)));
}
