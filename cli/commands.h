/* The commands of the `torus` program. */
#ifndef TORUS_CLI_COMMANDS_H
#define TORUS_CLI_COMMANDS_H

#include "cli/sweep/sweep.h"
#include "torus/torus.h"
#include "util/fail.h"

enum { MAX_OPERANDS = 2, MAX_TOPOLOGIES = 32, MAX_SCOPES = 1024 };

/* Flags that are not settings. */
enum {
    TAKES_CONFIG = 1,
    TAKES_JSON = 2,
    TAKES_ENDS = 4,
    TAKES_HELP = 8,
    TAKES_SEEDS = 16,
    TAKES_COVERAGE = 32,
    TAKES_TOPOLOGIES = 64,
    TAKES_SWEEP = 128,
    TAKES_DUMP = 256
};

struct json_t;

/* What a command line asks for. */
struct request {
    torus_config *config;
    const char *operands[MAX_OPERANDS];
    const char *from, *to, *seeds;
    const char *dot, *embed;
    struct {
        const char *key, *value; /* of topology or dims */
    } topologies[MAX_TOPOLOGIES];
    int topology_count;
    const char *varied[MAX_AXES];
    int varied_count;
    const char *scopes[MAX_SCOPES];
    int scope_count;
    const char *inputs_before_edge;
    bool json, help, coverage, area, allow_missing_beats;
    bool reported; /* the command has printed its failure itself */

    /* If set, makes the qualifying runs after a run that passed, and shows their progress. */
    torus_status (*qualify)(torus_sim *sim);

    /* If set, adds to the results of runs that passed: to their JSON, or with NULL to the text. */
    torus_status (*add_results)(const torus_config *config, struct json_t *results);
};

struct command {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    const char *example;
    unsigned settings; /* its bit in the settings table, if it takes settings */
    unsigned takes;
    int operands; /* at most; one will do */
    torus_status (*run)(struct request *request);
};

static inline torus_status add_results(const struct request *request, struct json_t *results)
{
    return request->add_results ? request->add_results(request->config, results) : TORUS_OK;
}

/* Makes the request's runs measure coverage, and report it after their results. */
torus_status coverage_request(struct request *request);

/* Topologies as a file for Graphviz: one graph for each, whole or not at all. */
struct topology;
torus_status drawing_write(const char *path, const struct topology *topologies, int count);

/* Ends with an entry that has no name. */
extern const struct command commands[];

torus_status run_simulation(struct request *request);
torus_status run_seeds(struct request *request);
torus_status run_sweep(struct request *request);
torus_status run_route(struct request *request);
torus_status run_topo(struct request *request);
torus_status topo_add(struct request *request, const char *key, const char *value);

#endif
