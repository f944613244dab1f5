/* The router as one file of Verilog-2005, which Yosys makes of the sources. */
#include <stdlib.h>
#include <string.h>

#include "cli/export/export.h"
#include "cli/export/module_names.h"
#include "model/common/settings.h"
#include "model/settings/config.h"
#include "synth/flow.h"
#include "util/cache.h"
#include "util/fail.h"

static const char opening[] =
    "// torus_node in Verilog-2005. `torus export` wrote it with Yosys, from the SystemVerilog: "
    "edit\n"
    "// that, not this. Each module is there once for each set of parameters that it is used "
    "with.\n"
    "//\n"
    "// The RAMs come last. Define TORUS_EXTERNAL_RAMS to leave them out, and supply your own.\n"
    "\n"
    "// Yosys's way of writing draws these warnings. The sources pass without a waiver.\n"
    "// verilator lint_save\n"
    "// verilator lint_off CASEOVERLAP\n"
    "// verilator lint_off DECLFILENAME\n"
    "// verilator lint_off UNOPTFLAT\n"
    "// verilator lint_off UNUSED\n"
    "// verilator lint_off WIDTH\n";

/* Verilog-2005 has no $error, so the name of a module that does not exist is the message. */
static void write_fixed_parameters(const struct hardware *hardware, FILE *out)
{
    struct rtl_parameter parameter;
    for (size_t i = 0; hardware_parameter(hardware, i, &parameter); i++)
        fprintf(out, "  parameter integer %s = %d;\n", parameter.name, parameter.value);
    fputs("  // This file serves those values only. For others, export again.\n  generate\n", out);
    for (size_t i = 0; hardware_parameter(hardware, i, &parameter); i++)
        fprintf(out,
                "    if (%1$s != %2$d) begin : g_other_%1$s\n"
                "      torus_node_was_exported_with_%1$s_%2$d u_error ();\n"
                "    end\n",
                parameter.name, parameter.value);
    fputs("  endgenerate\n", out);
}

/* Yosys's first line tells its version, and would make two exports differ for nothing. */
static const char *after_banner(const char *verilog)
{
    const char *end = strchrnul(verilog, '\n');
    return end + (*end != '\0');
}

/* Tools warn of this directive, Yosys too. The cases exclude each other without it. */
static void drop_hot_comments(char *verilog)
{
    static const char comment[] = " // synopsys parallel_case";
    char *kept = verilog;
    for (const char *from = verilog; *from;)
        if (*from == ' ' && strncmp(from, comment, strlen(comment)) == 0)
            from += strlen(comment);
        else
            *kept++ = *from++;
    *kept = '\0';
}

static torus_status join(const struct flow *flow, const char *logic, const char *rams, FILE *out)
{
    const char *top = strstr(logic, "\nmodule torus_node(");
    const char *body = top ? strstr(top, ");\n") : NULL;
    if (!body)
        return failure(TORUS_SYSTEM,
                       "the Verilog of Yosys %s has no module torus_node\n"
                       "  Use Yosys 0.23, as Debian 12 has it.",
                       flow->yosys_version);
    body += strlen(");\n");
    json_auto_t *names = NULL;
    TRY(module_names_choose(logic, flow->rams, &names));
    fputs(opening, out);
    module_names_apply(names, after_banner(logic), body, out);
    write_fixed_parameters(flow->hardware, out);
    module_names_apply(names, body, strchr(body, '\0'), out);
    fputs("\n`ifndef TORUS_EXTERNAL_RAMS", out);
    module_names_apply(names, after_banner(rams), strchr(rams, '\0'), out);
    fputs("`endif\n\n// verilator lint_restore\n", out);
    return TORUS_OK;
}

static torus_status write_in_folder(struct flow *flow, FILE *out)
{
    static const char *const outputs[] = {"logic.v", "rams.v", "boxes.json", NULL};
    TRY(flow_prepare(flow));
    uint64_t key = hash_bytes("plain", strlen("plain"), flow->key);
    if (!cache_restore(key, flow->folder, outputs)) {
        TRY(flow_run_yosys(flow, "plain"));
        cache_store(key, flow->folder, outputs);
    }
    TRY(flow_read_rams(flow));
    AUTO_FREE char *logic = NULL;
    AUTO_FREE char *rams = NULL;
    TRY(folder_read(flow->folder, "logic.v", &logic, NULL));
    drop_hot_comments(logic);
    TRY(folder_read(flow->folder, "rams.v", &rams, NULL));
    return join(flow, logic, rams, out);
}

torus_status plain_verilog_write(const struct settings *settings, const struct rtl_sources *sources,
                                 FILE *out)
{
    struct synth_settings without_library = {.target = TARGET_GENERIC};
    char folder[PATH_MAX];
    TRY(folder_make_temporary(folder));
    struct flow flow = {.hardware = &settings->network.hardware,
                        .settings = &without_library,
                        .sources = sources,
                        .folder = folder,
                        .to_simulate = true};
    torus_status status = write_in_folder(&flow, out);
    flow_release(&flow);
    folder_remove(folder);
    return status;
}
