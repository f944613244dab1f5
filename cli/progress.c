#include "cli/progress.h"
#include "cli/report.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static const double QUIET_SECONDS = 0.5;
static const double UPDATE_SECONDS = 0.2;

/* In router-cycles. Verilator takes about a second for the sample, and longer than synthesis does
 * for a long run. */
enum { SAMPLE_WORK = 250000, LONG_WORK = 40000000, FEWEST_NODES_FOR_LANES = 64 };

void progress_note(const char *text)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "%s\n", text);
}

static void say_setting_up(int signal_number)
{
    static const char text[] =
        "Setting up; new RTL or hardware settings take a minute or more, once";
    (void)signal_number;
    (void)!write(STDERR_FILENO, text, sizeof text - 1);
}

static torus_status set_up(const torus_config *config, torus_sim **sim)
{
    if (!isatty(STDERR_FILENO))
        return torus_sim_new(config, sim);
    struct sigaction action = {.sa_handler = say_setting_up, .sa_flags = SA_RESTART};
    sigaction(SIGALRM, &action, NULL);
    alarm(1);
    torus_status status = torus_sim_new(config, sim);
    if (alarm(0) == 0)
        fputs(ERASE_LINE, stderr);
    return status;
}

torus_status progress_sim_new(const torus_config *config, torus_sim **sim)
{
    torus_status status = set_up(config, sim);
    json_auto_t *results = status == TORUS_OK ? results_of(*sim) : NULL;
    const char *why = string(results, "why_no_assertions");
    if (*why)
        fprintf(stderr, "torus: the netlist has none of the RTL's assertions\n  %s\n", why);
    return status;
}

struct progress progress_start(void)
{
    double now = clock_seconds(CLOCK_MONOTONIC);
    return (struct progress){now, now + QUIET_SECONDS, isatty(STDERR_FILENO), false, false};
}

void progress_update(struct progress *progress, const torus_sim *sim, double now)
{
    double done;
    if (!progress->on_terminal || now < progress->next_update ||
        torus_sim_stat(sim, "progress", &done) != TORUS_OK)
        return;
    fprintf(stderr, ERASE_LINE "%d%%, cycle %llu", (int)(100 * done),
            (unsigned long long)torus_sim_cycle(sim));
    if (done > 0)
        fprintf(stderr, ", about %.0f s to go", (now - progress->started) * (1 - done) / done);
    fputs(" (Ctrl-C gives the results so far)", stderr);
    progress->next_update = now + UPDATE_SECONDS;
    progress->shown = true;
}

void progress_count(struct progress *progress, int64_t runs, int64_t all, int64_t failures)
{
    double now = clock_seconds(CLOCK_MONOTONIC);
    if (!progress->on_terminal || now < progress->next_update)
        return;
    fprintf(stderr, ERASE_LINE "%lld of %lld runs, %lld failed, about %.0f s to go",
            (long long)runs, (long long)all, (long long)failures,
            (now - progress->started) * (double)(all - runs) / (double)runs);
    progress->next_update = now + UPDATE_SECONDS;
    progress->shown = true;
}

/* It may take as long as the run did, and is said wherever standard error goes. */
void progress_note_waveform(const torus_sim *sim)
{
    json_auto_t *results = results_of(sim);
    if (json_is_string(json_object_get(json_object_get(results, "failure"), "waveform")))
        fprintf(stderr, "torus: making the waveform, which %s; --waveform none skips this\n",
                is(results, "rtl_engine", "verilator") ? "compiles new RTL again, with tracing"
                                                       : "repeats the run");
}

/* It goes by the work and not by the clock, so that it is the same on every machine. */
void progress_suggest_netlist(struct progress *progress, const torus_sim *sim, double nodes)
{
    double work = nodes * (double)torus_sim_cycle(sim);
    if (progress->has_judged_length || nodes < FEWEST_NODES_FOR_LANES || work < SAMPLE_WORK)
        return;
    progress->has_judged_length = true;
    json_auto_t *results = results_of(sim);
    const json_t *settings = json_object_get(results, "settings");
    double done;
    if (is(results, "rtl_engine", "verilator") && !json_object_get(settings, "rtl_nodes") &&
        torus_sim_stat(sim, "progress", &done) == TORUS_OK && work > done * LONG_WORK)
        fprintf(stderr,
                "%storus: --netlist on would make this run several times faster, after a minute "
                "or two of synthesis\n",
                progress->shown ? ERASE_LINE : "");
}

void progress_erase(const struct progress *progress)
{
    if (progress->shown)
        fputs(ERASE_LINE, stderr);
}
