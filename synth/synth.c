#include "synth.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "fail.h"
#include "report.h"

static torus_status measure(const struct settings *settings, const struct rtl_sources *sources,
                            struct figures *figures)
{
    TRY(flow_map(settings, sources));
    TRY(figures_read_size(settings, figures));
    if (settings->target != TARGET_ASIC)
        return TORUS_OK;
    TRY(flow_time());
    return figures_read_timing(settings, figures);
}

/* Two runs from one folder take turns, or each would report the other's netlist. */
static torus_status measure_in_turn(const struct settings *settings,
                                    const struct rtl_sources *sources, struct figures *figures)
{
    TRY(folder_make(WORK_FOLDER));
    int folder = open(WORK_FOLDER, O_RDONLY | O_CLOEXEC);
    torus_status status = TORUS_SYSTEM;
    if (folder >= 0 && flock(folder, LOCK_EX) == 0)
        status = measure(settings, sources, figures);
    else
        fail_report("cannot lock " WORK_FOLDER ": %m\n  Run torus synth in another folder.");
    if (folder >= 0)
        close(folder);
    return status;
}

torus_status synth_run(const struct settings *settings, bool json, FILE *out)
{
    struct rtl_sources *sources = NULL;
    TRY(rtl_sources_read(settings->rtl, &sources));
    struct figures figures = {0};
    torus_status status = measure_in_turn(settings, sources, &figures);
    if (status == TORUS_OK && json)
        status = synth_write_json(settings, &figures, out);
    else if (status == TORUS_OK)
        synth_write_text(settings, sources, &figures, out);
    rtl_sources_free(sources);
    return status;
}
