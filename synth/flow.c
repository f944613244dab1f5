#include "flow.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "complaint.h"
#include "config.h"
#include "fail.h"

static torus_status copy_in(const char *path, torus_status unreadable, const char *name)
{
    char copy[PATH_MAX];
    char *text = NULL;
    size_t size = 0;
    TRY(path_format(copy, WORK_FOLDER "/%s", name));
    TRY(file_read(path, unreadable, &text, &size));
    torus_status status = file_write(copy, text, size);
    free(text);
    return status;
}

static torus_status copy_scripts(void)
{
    static const char *const scripts[] = {SYNTH_SCRIPTS};
    char folder[PATH_MAX];
    TRY(path_installed(folder, "share/torus/synth"));
    for (size_t i = 0; i < sizeof scripts / sizeof *scripts; i++) {
        char path[PATH_MAX];
        TRY(path_format(path, "%s/%s", folder, scripts[i]));
        TRY(copy_in(path, TORUS_SYSTEM, scripts[i]));
    }
    return TORUS_OK;
}

static torus_status copy_liberty(const struct settings *settings)
{
    const char *path = flow_liberty(settings);
    if (access(path, R_OK) == 0)
        return copy_in(path, TORUS_BAD_INPUT, "cells.lib");
    if (settings->liberty[0])
        return failure(TORUS_BAD_INPUT,
                       "cannot read %s: %m\n  Give --liberty a Liberty file of standard cells.",
                       path);
    return failure(TORUS_SYSTEM,
                   "cannot read %s: %m\n  On Debian: sudo apt-get install qflow-tech-osu018\n"
                   "  Or give --liberty FILE, or --target generic.",
                   path);
}

static torus_status write_read_script(const struct hardware *hardware,
                                      const struct rtl_sources *sources)
{
    struct new_file script;
    TRY(new_file_open(&script, WORK_FOLDER "/read.ys"));
    for (size_t i = 0; i < sources->count; i++)
        if (sources->files[i].listed)
            fprintf(script.file, "read_verilog -sv -defer -I" RTL_COPY " " RTL_COPY "/%s\n",
                    sources->files[i].name);
    fputs("hierarchy -check -top torus_node", script.file);
    struct rtl_parameter parameter;
    for (size_t i = 0; hardware_parameter(hardware, i, &parameter); i++)
        fprintf(script.file, " -chparam %s %d", parameter.name, parameter.value);
    fputc('\n', script.file);
    return new_file_commit(&script);
}

/* Nothing of an earlier run may pass for a result of this one. */
static void remove_earlier_run(void)
{
    static const char *const paths[] = {WORK_FOLDER "/" RTL_COPY,      WORK_FOLDER "/area.txt",
                                        WORK_FOLDER "/cells.json",     WORK_FOLDER "/rams.txt",
                                        WORK_FOLDER "/flip_flops.txt", WORK_FOLDER "/netlist.v",
                                        WORK_FOLDER "/timing.log",     WORK_FOLDER "/timing.v"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++)
        folder_remove(paths[i]);
}

static torus_status run_yosys(const char *name, const struct settings *settings,
                              const struct rtl_sources *sources)
{
    char script[PATH_MAX];
    TRY(path_format(script, "%s.ys", name));
    const char *const argv[] = {"yosys", "-q", "-l", "yosys.log", "-s", script, NULL};
    int exit_status = 0;
    TRY(tool_run(&(struct tool){argv, "yosys", WORK_FOLDER, "yosys.errors"}, &exit_status));
    return exit_status == 0 ? TORUS_OK : yosys_complaint(settings, sources, exit_status);
}

static torus_status run_sta(const char *argument, int *exit_status)
{
    const char *const argv[] = {"sta", "-no_init", "-no_splash", "-exit", argument, NULL};
    return tool_run(&(struct tool){argv, "opensta", WORK_FOLDER, "timing.log"}, exit_status);
}

torus_status flow_map(const struct settings *settings, const struct rtl_sources *sources)
{
    remove_earlier_run();
    if (settings->target == TARGET_ASIC) {
        TRY(copy_liberty(settings));
        /* Tells of a missing OpenSTA now, and not after minutes of Yosys. */
        TRY(run_sta("-version", &(int){0}));
    }
    TRY(copy_scripts());
    TRY(rtl_sources_write(sources, WORK_FOLDER "/" RTL_COPY));
    TRY(write_read_script(&settings->hardware, sources));
    TRY(run_yosys("check", settings, sources));
    return run_yosys(flow_target(settings), settings, sources);
}

torus_status flow_time(void)
{
    int exit_status = 0;
    TRY(run_sta("timing.tcl", &exit_status));
    if (exit_status == 0)
        return TORUS_OK;
    return failure(TORUS_SYSTEM,
                   "OpenSTA ended with status %d\n  Its log is " WORK_FOLDER "/timing.log.",
                   exit_status);
}
