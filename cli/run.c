/* `torus sim` and `torus cosim`, through the public API alone. The build shows this file no other.
 */
#include <sys/param.h>

#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "cli/report.h"

static const double SLICE_SECONDS = 0.05;

/* Idle cycles cost nothing, so a slice sized by time alone could grow until it took in all of the
 * busy stretch that follows them. Its limit grows with the run, or a long gap would take hours. */
enum { MOST_ROUTER_CYCLES = 1 << 26, FEWEST_SLICES = 256 };

static uint64_t next_slice(uint64_t slice, double seconds, uint64_t cycle, double nodes)
{
    if (seconds > SLICE_SECONDS)
        return (uint64_t)((double)slice * SLICE_SECONDS / seconds) + 1;
    uint64_t limit = MAX((uint64_t)(MOST_ROUTER_CYCLES / nodes), cycle / FEWEST_SLICES);
    return MIN(2 * slice, limit);
}

static torus_status run_in_slices(torus_sim *sim, const struct request *request)
{
    struct progress progress = progress_start();
    double nodes = 1;
    torus_status status = torus_sim_stat(sim, "nodes", &nodes);
    uint64_t slice = 1;
    double before = progress.started;
    while (status == TORUS_OK && !interrupted && !torus_sim_done(sim)) {
        status = torus_sim_run(sim, slice);
        double now = clock_seconds(CLOCK_MONOTONIC);
        slice = next_slice(slice, now - before, torus_sim_cycle(sim), nodes);
        before = now;
        if (status != TORUS_OK)
            break;
        if (!request->coverage)
            progress_suggest_netlist(&progress, sim, nodes);
        progress_update(&progress, sim, now);
    }
    progress_erase(&progress);
    return status;
}

static void print_failure(torus_status status, bool json)
{
    if (is_finding(status))
        fprintf(json ? stderr : stdout, "%s\n", torus_last_error());
    else if (status != TORUS_OK)
        fprintf(stderr, "torus: %s\n", torus_last_error());
    fflush(stdout);
}

static torus_status print_results(const torus_sim *sim, const struct request *request)
{
    json_auto_t *results = results_of(sim);
    if (!results) {
        fputs("torus: out of memory\n", stderr);
        return TORUS_SYSTEM;
    }
    if (!request->json)
        report_print(results, stdout);
    torus_status status = add_results(request, request->json ? results : NULL);
    print_failure(status, request->json);
    if (request->json)
        write_results(results, stdout);
    return status;
}

/* Gives the first failure, having printed each. */
static torus_status conclude(torus_sim *sim, torus_status status, const struct request *request)
{
    bool json = request->json;
    print_failure(status, json);
    if (status != TORUS_OK && !is_finding(status))
        return status;
    if (is_finding(status)) {
        progress_note_waveform(sim);
        interrupt_is_deferred = false;
    }
    torus_status finished = torus_sim_finish(sim);
    if (finished != status)
        print_failure(finished, json);
    if (status == TORUS_OK)
        status = finished;
    if (is_finding(status) && !json)
        return status;
    torus_status printed = print_results(sim, request);
    return status == TORUS_OK ? printed : status;
}

torus_status run_simulation(struct request *request)
{
    torus_sim *sim;
    torus_status status = progress_sim_new(request->config, &sim);
    if (status != TORUS_OK)
        return status;
    request->reported = true;
    if (torus_sim_done(sim)) {
        fputs("torus: traffic = none is for programs that send through the library\n"
              "  Give --traffic a pattern, or use --trace FILE.\n",
              stderr);
        torus_sim_free(sim);
        return TORUS_BAD_INPUT;
    }
    interrupt_is_deferred = true;
    status = run_in_slices(sim, request);
    if (status == TORUS_OK && request->json && !torus_sim_done(sim))
        fputs("torus: interrupted; the results are partial\n", stderr);
    if (status == TORUS_OK && request->qualify && torus_sim_done(sim))
        status = request->qualify(sim);
    status = conclude(sim, status, request);
    torus_sim_free(sim);
    return status;
}
