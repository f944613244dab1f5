#include "synth/flow.h"

#include <stdlib.h>
#include <string.h>

#include "model/settings/config.h"
#include "model/settings/rtl_parameters.h"
#include "model/settings/table.h"
#include "synth/complaint.h"
#include "synth/design.h"
#include "synth/rams.h"
#include "synth/verilog.h"
#include "util/fail.h"

const char *flow_target(const struct synth_settings *settings)
{
    return setting_find("target")->choices[settings->target];
}

torus_status flow_put(struct flow *flow, const char *name, const char *text)
{
    flow->key = hash_bytes(text, strlen(text), flow->key);
    return folder_write(flow->folder, name, text, strlen(text));
}

static torus_status put_script(struct flow *flow, const char *name, const char *text)
{
    const char *mark = strstr(text, "@HASH@");
    if (!mark)
        return flow_put(flow, name, text);
    AUTO_FREE char *filled = NULL;
    if (asprintf(&filled, "%.*s%s%s", (int)(mark - text), text, flow->merged_hash,
                 mark + strlen("@HASH@")) < 0)
        return out_of_memory();
    return flow_put(flow, name, filled);
}

static torus_status put_scripts(struct flow *flow)
{
    static const char *const scripts[] = {SYNTH_SCRIPTS};
    char folder[PATH_MAX];
    TRY(path_installed(folder, "share/torus/synth"));
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        char *text = NULL;
        TRY(folder_read(folder, scripts[i], &text, NULL));
        torus_status status = put_script(flow, scripts[i], text);
        free(text);
        TRY(status);
    }
    return TORUS_OK;
}

void flow_write_parameters(const struct flow *flow, FILE *script)
{
    struct rtl_parameter parameter;
    for (size_t i = 0; hardware_parameter(flow->hardware, i, &parameter); i++)
        if (rtl_has_parameter(flow->sources, parameter.name))
            fprintf(script, " -chparam %s %d", parameter.name, parameter.value);
}

torus_status flow_put_read_script(struct flow *flow, const char *options)
{
    AUTO_FREE char *text = NULL;
    size_t size = 0;
    FILE *script = open_memstream(&text, &size);
    if (!script)
        return out_of_memory();
    const struct rtl_sources *sources = flow->sources;
    for (size_t i = 0; i < sources->count; i++)
        if (sources->files[i].listed)
            fprintf(script, "read_verilog -sv -defer %s-I" RTL_COPY " " RTL_COPY "/%s\n", options,
                    sources->files[i].name);
    fputs("hierarchy -check -top torus_node", script);
    flow_write_parameters(flow, script);
    fputc('\n', script);
    if (!flow->to_simulate)
        fputs("delete -port torus_node/trace_grant_o torus_node/trace_tokens_o\n", script);
    return fclose(script) == 0 ? flow_put(flow, "read.ys", text) : out_of_memory();
}

/* Some of what is cached is this program's own work. */
static torus_status hash_programs(struct flow *flow)
{
    char *bytes = NULL;
    size_t size = 0;
    TRY(file_read("/proc/self/exe", TORUS_SYSTEM, &bytes, &size));
    flow->key = hash_bytes(bytes, size, flow->key);
    free(bytes);
    const char *const argv[] = {"yosys", "-V", NULL};
    TRY(tool_hash_output(&(struct tool){argv, "yosys", flow->folder, "yosys.log"}, &flow->key));
    TRY(folder_read(flow->folder, "yosys.log", &bytes, NULL));
    sscanf(bytes, "Yosys %31[0-9.+]", flow->yosys_version);
    free(bytes);
    return TORUS_OK;
}

torus_status flow_prepare(struct flow *flow)
{
    flow->key = flow->sources->hash + flow->settings->target;
    if (flow->settings->target == TARGET_ASIC)
        TRY(flow_put_library(flow));
    TRY(hash_programs(flow));
    TRY(put_scripts(flow));
    TRY(flow_put_read_script(flow, ""));
    char copy[PATH_MAX];
    TRY(path_format(copy, "%s/" RTL_COPY, flow->folder));
    return rtl_sources_write(flow->sources, copy);
}

void flow_release(struct flow *flow)
{
    free(flow->library.types);
    json_decref(flow->rams);
    json_decref(flow->netlist);
}

torus_status flow_run_yosys(const struct flow *flow, const char *script)
{
    char command[PATH_MAX];
    TRY(path_format(command, "script %s.ys :verilog", script));
    const char *const argv[] = {"yosys", "-q", "-l", "yosys.log", "-p", command, NULL};
    int exit_status = 0;
    TRY(tool_run(&(struct tool){argv, "yosys", flow->folder, "yosys.errors"}, &exit_status));
    return exit_status == 0 ? TORUS_OK : yosys_complaint(flow, exit_status);
}

torus_status flow_read_json(const struct flow *flow, const char *name, json_t **json)
{
    char path[PATH_MAX];
    json_error_t error;
    TRY(path_format(path, "%s/%s", flow->folder, name));
    *json = json_load_file(path, 0, &error);
    if (!*json)
        return failure(TORUS_SYSTEM, "cannot read %s: %s", path, error.text);
    return TORUS_OK;
}

torus_status flow_read_design(const struct flow *flow, const char *name, json_t **design)
{
    TRY(flow_read_json(flow, name, design));
    const char *fault = design_fault(*design);
    if (fault)
        return failure(TORUS_SYSTEM,
                       "cannot read %s/%s, which Yosys %s wrote: %s\n"
                       "  Use Yosys 0.23, as Debian 12 has it.",
                       flow->folder, name, flow->yosys_version, fault);
    return TORUS_OK;
}

torus_status flow_read_rams(struct flow *flow)
{
    json_t *boxes = NULL;
    TRY(flow_read_json(flow, "boxes.json", &boxes));
    torus_status status = rams_gather(boxes, &flow->rams);
    json_decref(boxes);
    return status;
}

torus_status flow_check(struct flow *flow)
{
    TRY(flow_run_yosys(flow, "check"));
    TRY(flow_read_rams(flow));
    struct new_file file;
    TRY(new_file_open_in(&file, flow->folder, "rams.ys"));
    rams_write_script(flow->rams, file.file);
    return new_file_commit(&file);
}

torus_status flow_map(struct flow *flow)
{
    TRY(flow_run_yosys(flow, flow_target(flow->settings)));
    TRY(flow_read_design(flow, "netlist.json", &flow->netlist));
    if (flow->settings->target != TARGET_ASIC)
        return TORUS_OK;
    struct new_file file;
    TRY(new_file_open_in(&file, flow->folder, "netlist.v"));
    verilog_write(flow->netlist, file.file);
    return new_file_commit(&file);
}
