#include "tests/deadlock/problem.h"

#include <stdlib.h>
#include <string.h>

#include "model/common/registers.h"
#include "model/settings/config.h"

/* The others would be accepted and then have no effect. */
static const char *const searched_settings[] = {
    "dims",   "buffer_tokens", "dynamic_vcs", "vc_policy",  "vc_groups", "break_rule",
    "chunks", "routing",       "hints",       "max_chunks", "priority"};

static torus_status set(torus_config *config, const char *key, const char *value)
{
    for (size_t i = 0; i < sizeof searched_settings / sizeof *searched_settings; i++)
        if (value && strcmp(key, searched_settings[i]) == 0)
            return torus_config_set(config, key, value);
    return failure(TORUS_BAD_INPUT,
                   "%s: not a KEY=VALUE of the search; see docs/internals/deadlock.md", key);
}

/* Nodes take the digits in turn. */
static torus_status set_orders(struct problem *problem, const char *digits)
{
    if (digits && (!digits[0] || digits[strspn(digits, "01234567")]))
        return failure(TORUS_BAD_INPUT, "order=%s: give digits from 0 to 7", digits);
    for (int node = 0; node < geometry_nodes(&problem->settings.network.geometry); node++)
        problem->order[node] =
            digits ? (uint32_t)(digits[(size_t)node % strlen(digits)] - '0')
                   : boot_registers(&problem->settings.network, node).value[REG_ORDER];
    return TORUS_OK;
}

/* What no word restricts is searched in full. */
static void set_traffic(struct problem *problem, const torus_config *config)
{
    const struct hardware *hardware = &problem->settings.network.hardware;
    bool any_routing = !config_has(config, "routing");
    problem->sends[DETERMINISTIC] =
        any_routing || problem->settings.network.routing != ROUTING_ADAPTIVE;
    problem->sends[ADAPTIVE] =
        any_routing || problem->settings.network.routing != ROUTING_DETERMINISTIC;
    problem->sends[PRIORITY] = any_routing && hardware->priority;
    problem->either_way = !config_has(config, "hints");
    if (!config_has(config, "chunks"))
        problem->settings.traffic.chunk_sizes = (1U << hardware->max_chunks) - 1;
}

static torus_status read_words(char *words, torus_config *config, struct problem *problem)
{
    const char *orders = NULL;
    while (words) {
        char *value = strsep(&words, " ");
        const char *key = strsep(&value, "=");
        if (!value && strcmp(key, "whole") == 0)
            problem->whole = true;
        else if (value && strcmp(key, "order") == 0)
            orders = value;
        else
            TRY(set(config, key, value));
    }
    TRY(config_resolve(config, &problem->settings));
    if (geometry_nodes(&problem->settings.network.geometry) > MAX_SEARCHED_NODES)
        return failure(TORUS_BAD_INPUT, "dims: the search takes %d nodes at most",
                       MAX_SEARCHED_NODES);
    if (problem->settings.network.hardware.vc_policy == POLICY_VOQNET)
        return failure(TORUS_BAD_INPUT, "vc_policy: for voqnet, search dbbm with a VC a node");
    set_traffic(problem, config);
    return set_orders(problem, orders);
}

torus_status problem_read(const char *words, struct problem *problem)
{
    *problem = (struct problem){0};
    char *copy = strdup(words);
    torus_config *config = torus_config_new();
    torus_status status = copy && config ? read_words(copy, config, problem) : out_of_memory();
    torus_config_free(config);
    free(copy);
    return status;
}
