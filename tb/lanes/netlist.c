/* Gets the program from torus-netlist. Synthesis has a process of its own, since it needs far more
 * memory than a simulation. */
#include <stdlib.h>
#include <unistd.h>

#include "model/settings/config.h"
#include "tb/lanes/lanes.h"
#include "util/fail.h"
#include "util/tools.h"

#define SETTINGS_FILE "settings.ini"

static torus_status run_maker(const char *folder)
{
    char program[PATH_MAX];
    TRY(path_installed(program, "libexec/torus-netlist"));
    if (access(program, X_OK) != 0)
        return failure(TORUS_SYSTEM, "cannot run %s: %m\n  Install torus again.", program);
    const char *const argv[] = {program, SETTINGS_FILE, NULL};
    int exit_status = 0;
    TRY(tool_run(&(struct tool){argv, "torus", folder, "report"}, &exit_status));
    if (exit_status == 0)
        return TORUS_OK;
    AUTO_FREE char *report = NULL;
    TRY(folder_read(folder, "report", &report, NULL));
    if (*report)
        fail_report("%s", report);
    else
        fail_report("%s ended with status %d", program, exit_status);
    return exit_status == TORUS_BAD_INPUT ? TORUS_BAD_INPUT : TORUS_SYSTEM;
}

static torus_status make_in(const char *folder, const struct settings *settings,
                            struct lanes *lanes)
{
    struct new_file file;
    TRY(new_file_open_in(&file, folder, SETTINGS_FILE));
    settings_write(settings, file.file);
    TRY(new_file_commit(&file));
    TRY(run_maker(folder));
    TRY(folder_read(folder, NOTE_FILE, &lanes->why_no_assertions, NULL));
    return program_read(folder, &lanes->program);
}

torus_status lanes_new(const struct settings *settings, struct lanes **lanes)
{
    ALLOCATE(*lanes, 1);
    (*lanes)->engine = lanes_engine();
    char folder[PATH_MAX];
    TRY(folder_make_temporary(folder));
    torus_status status = make_in(folder, settings, *lanes);
    folder_remove(folder);
    return status;
}

void lanes_free(struct lanes *lanes)
{
    if (!lanes)
        return;
    program_release(&lanes->program);
    free(lanes->why_no_assertions);
    free(lanes);
}
