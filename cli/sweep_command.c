#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "cli/sweep/sweep.h"
#include "synth/synth.h"

static void show_progress(void *progress, int64_t runs, int64_t planned, int64_t failures)
{
    if (runs > 0)
        progress_count(progress, runs, planned, failures);
    else
        progress_erase(progress);
}

torus_status run_sweep(struct request *request)
{
    struct progress progress = progress_start();
    struct sweep_request sweep = {request->varied, request->varied_count, request->area,
                                  request->json,   &interrupted,          show_progress,
                                  &progress};
    if (request->area)
        progress_note(
            "Each router takes a minute or two to synthesize, once; the logs are in " WORK_FOLDER);
    interrupt_is_deferred = true;
    torus_status status = sweep_run(request->config, &sweep, stdout);
    if (interrupted)
        fputs("torus: interrupted; the same command goes on from the points that are finished\n",
              stderr);
    return status;
}
