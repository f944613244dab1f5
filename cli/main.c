#include <errno.h>
#include <signal.h>
#include <string.h>

#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/interrupt.h"
#include "cli/launch.h"
#include "model/settings/given.h"
#include "model/settings/topologies.h"
#include "util/words.h"

static torus_status find_command(const char *name, const struct command **found)
{
    struct suggestion nearest = {.typed = name};
    for (*found = commands; (*found)->name; ++*found) {
        if (strcmp((*found)->name, name) == 0)
            return TORUS_OK;
        suggestion_offer(&nearest, (*found)->name);
    }
    if (nearest.name)
        return failure(TORUS_BAD_INPUT, "unknown command %s\n  Did you mean %s?", name,
                       nearest.name);
    if (*name == '-')
        return failure(TORUS_BAD_INPUT,
                       "the command must come before %s\n"
                       "  Begin with torus cosim or torus sim; torus --help lists the others.",
                       name);
    return failure(TORUS_BAD_INPUT, "unknown command %s\n  torus --help lists the commands.", name);
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

/* `topic` may be NULL. */
static torus_status show_help(const char *topic)
{
    if (!topic || *topic == '-' || asks_for_help(topic)) {
        help_overview(stdout);
        return TORUS_OK;
    }
    const struct command *command;
    TRY(find_command(topic, &command));
    help_command(command, stdout);
    return TORUS_OK;
}

static torus_status share_out(const struct command *command, const struct ranks *ranks,
                              struct request *request)
{
    if (ranks &&
        (!(command->settings & FOR_RUNS) || request->seeds || command->takes & TAKES_SWEEP))
        return failure(TORUS_BAD_INPUT,
                       "ranks share one run of sim or cosim, and have no use here\n"
                       "  Run this without mpirun.");
    if (ranks && request->coverage)
        return failure(TORUS_BAD_INPUT, "coverage is counted in one process\n"
                                        "  Run this without mpirun; threads will do.");
    request->config->ranks = ranks;
    return TORUS_OK;
}

static torus_status dispatch(int argc, char **argv, const struct ranks *ranks,
                             struct request *request)
{
    if (!request->config)
        return out_of_memory();
    if (argc < 2) {
        help_overview(stderr);
        request->reported = true;
        return TORUS_BAD_INPUT;
    }
    if (asks_for_help(argv[1]))
        return show_help(argv[2]);
    if (strcmp(argv[1], "--version") == 0) {
        printf("torus %s\n", torus_version());
        return TORUS_OK;
    }
    const struct command *command;
    TRY(find_command(argv[1], &command));
    TRY(arguments_parse(command, argc - 1, argv + 1, request));
    if (request->help) {
        help_command(command, stdout);
        return TORUS_OK;
    }
    if (!(command->settings & (FOR_SIM | FOR_TOPO)))
        TRY(topology_refuse_for_rtl(request->config));
    /* A file's work must not get in the way of a command that runs none. */
    if (!(command->settings & FOR_RUNS))
        config_narrow(request->config, command->settings);
    TRY(share_out(command, ranks, request));
    return command->run(request);
}

/* Unlike SIG_IGN, a handler does not pass on to the tools that are started. */
static void let_the_write_fail(int signal_number)
{
    (void)signal_number;
}

int main(int argc, char **argv)
{
    signal(SIGPIPE, let_the_write_fail);
    signals_install();
    const struct ranks *ranks;
    torus_status status = ranks_join(&ranks);
    if (ranks)
        status = launch_compare_arguments(ranks, argv);
    if (ranks && ranks->rank > 0)
        return (int)launch_follow(ranks);

    struct request request = {.config = torus_config_new()};
    if (status == TORUS_OK)
        status = dispatch(argc, argv, ranks, &request);
    torus_config_free(request.config);
    if (status != TORUS_OK && !request.reported && !interrupted)
        fprintf(stderr, "torus: %s\n", torus_last_error());
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "torus: cannot write to standard output: %s\n", strerror(errno));
        status = TORUS_SYSTEM;
    }
    if (ranks)
        launch_dismiss(ranks, status);
    if (interrupted && !is_finding(status))
        signals_exit();
    return (int)status;
}
