#include "cli/commands.h"

#include <unistd.h>

#include "cli/export/export.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "model/settings/given.h"
#include "sim/run/qualify.h"
#include "synth/synth.h"
#include "tb/dump/dump_diff.h"
#include "tb/record/diff.h"
#include "util/fail.h"
#include "util/words.h"

static bool show_qualifying(struct qualify_progress progress)
{
    bool on_terminal = isatty(STDERR_FILENO);
    if (progress.failed_run)
        fprintf(stderr, "%storus: qualifying run %d has failed; making it small\n",
                on_terminal ? ERASE_LINE : "", progress.failed_run);
    else if (on_terminal)
        fprintf(stderr, ERASE_LINE "Qualifying the edited RTL, once: %d of %d runs",
                progress.runs_done, progress.runs);
    return !interrupted;
}

static torus_status qualify(torus_sim *sim)
{
    torus_status status = sim_qualify(sim, show_qualifying);
    if (isatty(STDERR_FILENO))
        fputs(ERASE_LINE, stderr);
    return status;
}

static torus_status run_cosim(struct request *request)
{
    TRY(torus_config_set(request->config, "engine", "cosim"));
    request->qualify = qualify;
    if (request->coverage)
        TRY(coverage_request(request));
    return request->seeds ? run_seeds(request) : run_simulation(request);
}

static torus_status run_sim(struct request *request)
{
    torus_config *config = request->config;
    const char *engine = config_text(config, "engine");
    if (engine && same_name(engine, "cosim")) {
        if (!config_origin(config, "engine"))
            return failure(TORUS_BAD_INPUT, "sim runs one engine, model or rtl\n"
                                            "  For both in lockstep, use torus cosim.");
        TRY(torus_config_set(config, "engine", "model"));
    }
    return run_simulation(request);
}

static torus_status diff_recordings(struct request *request)
{
    if (request->config->given_count > 0 || request->scope_count > 0 ||
        request->allow_missing_beats || request->inputs_before_edge)
        return failure(TORUS_BAD_INPUT,
                       "two recordings are compared as they are\n"
                       "  Leave out all flags but --json. The others are for one VCD or FST file.");
    torus_status status =
        recordings_diff(request->operands[0], request->operands[1], request->json, stdout);
    request->reported = status == TORUS_MISMATCH;
    return status;
}

static torus_status run_diff(struct request *request)
{
    if (request->operands[1])
        return diff_recordings(request);
    struct dump_request dump = {request->operands[0],
                                request->config,
                                {request->scopes, request->scope_count},
                                request->allow_missing_beats,
                                request->inputs_before_edge};
    return dump_diff(&dump, request->json, stdout, &request->reported);
}

static torus_status resolve_rtl(const torus_config *config, struct settings *settings)
{
    const char *policy = config_text(config, "vc_policy");
    if (policy && same_name(policy, "voqnet"))
        return config_refuse(config, "vc_policy",
                             "works in the model only\n"
                             "  The RTL has no VC for each node. Use a policy such as xordet.");
    return config_resolve(config, settings);
}

static torus_status run_synth(struct request *request)
{
    struct settings settings;
    TRY(resolve_rtl(request->config, &settings));
    progress_note("Synthesizing, which takes a minute or two, once; the logs are in " WORK_FOLDER);
    return synth_run(&settings, request->json, stdout);
}

static torus_status run_export(struct request *request)
{
    struct settings settings;
    TRY(resolve_rtl(request->config, &settings));
    progress_note("Writing Verilog-2005 with Yosys, which takes a few seconds, once");
    return export_ip(&settings, request->operands[0], stdout);
}

enum { TAKES_USUAL = TAKES_CONFIG | TAKES_JSON | TAKES_HELP };

const struct command commands[] = {
    {"cosim", "[FLAG...]", "Run the RTL and the C model in lockstep, and compare every pin",
     "torus cosim --dims 4x4x4 --load 0.9", FOR_COSIM, TAKES_USUAL | TAKES_SEEDS | TAKES_COVERAGE,
     0, run_cosim},
    {"sim", "[FLAG...]", "Run one engine: the fast C model, or the RTL",
     "torus sim --dims 8x8x8 --traffic alltoall --json", FOR_SIM, TAKES_USUAL, 0, run_sim},
    {"sweep", "[--vary KEY=VALUES]... [FLAG...]",
     "Make many runs, to a table and a picture; by default, latency against load",
     "torus sweep --dims 8x8x8 --plot curve.svg", FOR_SIM | FOR_SYNTH, TAKES_USUAL | TAKES_SWEEP, 0,
     run_sweep},
    {"route", "--from X,Y,Z --to X,Y,Z [FLAG...]",
     "Show a packet's hints, path, relays and latency",
     "torus route --dims 8x8x8 --from 0,0,0 --to 1,6,0", FOR_ROUTE, TAKES_USUAL | TAKES_ENDS, 0,
     run_route},
    {"topo", "[TOPOLOGY...] [FLAG...]", "Compare the links, distances and cuts of topologies",
     "torus topo torus:10x10x10 dragonfly fattree:k=10,n=3", FOR_TOPO,
     TAKES_USUAL | TAKES_TOPOLOGIES, 0, run_topo},
    {"diff", "FILE [FILE] [FLAG...]",
     "Check a VCD or FST file from any simulator against the model, or compare two files made with "
     "--record",
     "torus diff wave.vcd --config ip/torus.ini", FOR_DIFF, TAKES_USUAL | TAKES_DUMP, 2, run_diff},
    {"synth", "[FLAG...]", "Synthesize the router, for its area and clock period",
     "torus synth --preset noc", FOR_SYNTH, TAKES_USUAL, 0, run_synth},
    {"export", "DIR [FLAG...]", "Write an IP folder, to use in a design or to edit for --rtl",
     "torus export my-rtl", FOR_EXPORT, TAKES_CONFIG | TAKES_HELP, 1, run_export},
    {0},
};
