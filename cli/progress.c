#include "cli/progress.h"
#include "cli/report.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static const double QUIET_SECONDS = 0.5;
static const double UPDATE_SECONDS = 0.2;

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

torus_status progress_sim_new(const torus_config *config, torus_sim **sim)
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

struct progress progress_start(void)
{
    double now = clock_seconds(CLOCK_MONOTONIC);
    return (struct progress){now, now + QUIET_SECONDS, isatty(STDERR_FILENO), false};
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
        fputs("torus: making the waveform, which compiles new RTL again, with tracing; "
              "--waveform none skips this\n",
              stderr);
}

void progress_erase(const struct progress *progress)
{
    if (progress->shown)
        fputs(ERASE_LINE, stderr);
}
