/* The program's arguments, one a line, and then the file run.ini. Of the commands only `route` is
 * run; the linker puts the functions below in the place of the others. */
#include <getopt.h>

#include "cli/commands.h"
#include "cli/sweep/axes.h"
#include "tb/dump/dumped_node.h"
#include "tests/fuzz/round_trip.h"

enum { MAX_WORDS = 64, MAX_ROUTED_NODES = 512 };

int torus_main(int argc, char **argv);
torus_status __real_run_route(struct request *request);

torus_status __wrap_run_simulation(struct request *request)
{
    resolves_and_reads_back(request->config, &(struct settings){0});
    return TORUS_OK;
}

torus_status __wrap_run_seeds(struct request *request)
{
    return __wrap_run_simulation(request);
}

torus_status __wrap_run_route(struct request *request)
{
    struct settings settings;
    TRY(config_resolve(request->config, &settings));
    return geometry_nodes(&settings.network.geometry) > MAX_ROUTED_NODES
               ? TORUS_OK
               : __real_run_route(request);
}

torus_status __wrap_sweep_run(const torus_config *config, const struct sweep_request *request)
{
    struct axes axes;
    torus_status status = axes_parse(request, &axes);
    CLAIM(config && (status != TORUS_OK || (axes.cases > 0 && axes.cases <= MAX_CASES)));
    axes_release(&axes);
    return status;
}

torus_status __wrap_synth_run(const struct settings *settings)
{
    CLAIM(settings->network.hardware.vc_policy != POLICY_VOQNET);
    return TORUS_OK;
}

torus_status __wrap_export_ip(const struct settings *settings, const char *folder)
{
    CLAIM(folder);
    return __wrap_synth_run(settings);
}

torus_status __wrap_recordings_diff(const char *a, const char *b)
{
    CLAIM(a && b);
    return TORUS_OK;
}

torus_status __wrap_dump_diff(const struct dump_request *request)
{
    CLAIM(request->path && request->scopes.count <= MAX_SCOPES);
    return TORUS_OK;
}

void fuzz(char *text, size_t size)
{
    (void)size;
    char *words = next_part(&text);
    /* --config could name a file outside the scratch folder. */
    if (strchr(words, '/'))
        return;
    put_text("run.ini", text);
    char *argv[MAX_WORDS + 1] = {"torus"};
    int argc = 1;
    while (words && *words && argc < MAX_WORDS)
        argv[argc++] = strsep(&words, "\n");

    /* Makes getopt forget the last input. */
    optind = 0;
    CLAIM(getopt(1, argv, "-") == -1);
    torus_status status = (torus_status)torus_main(argc, argv);
    if (argc > 1)
        accepted(status, TORUS_BAD_INPUT, "");
}
