#include "tests/deadlock/steps.h"

#include <stdlib.h>

#include "model/common/policy.h"
#include "model/router/tokens.h"

/* SPEC T4, T7 */
static uint8_t tokens_for_room(const struct rules *rules)
{
    uint8_t tokens = 0;
    while (!rules->room[tokens])
        tokens++;
    return tokens;
}

static struct step step_by(const struct routes *routes, struct traveller from, unsigned port,
                           unsigned vc)
{
    const struct geometry *geometry = &routes->problem->settings.network.geometry;
    const struct rules *rules = &routes->rules[from.node];
    struct traveller after = from;
    after.node = (uint8_t)geometry_neighbor(geometry, from.node, (int)port);
    after.source = (uint8_t)(port ^ 1);
    after.vc = (uint8_t)vc;
    after.charged = tokens_charged(rules, vc, from.chunks);
    after.hops_left--;
    if (geometry_place(geometry, after.node).at[port / 2] ==
        geometry_place(geometry, from.destination).at[port / 2])
        after.hints &= (uint8_t)~bit(port); /* SPEC H3 */
    return (struct step){after, is_bubble_vc(rules, vc)
                                    ? bubble_tokens_needed(rules, from.source, from.vc, port, vc)
                                    : tokens_for_room(rules)};
}

/* SPEC V1 to V3 */
static uint64_t vcs_by_policy(const struct settings *settings, struct traveller traveller)
{
    struct place to = geometry_place(&settings->network.geometry, traveller.destination);
    struct header header = {.hints = traveller.hints};
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        header.destination[dimension] = (uint8_t)to.at[dimension];
    return policy_vcs(&settings->network,
                      geometry_place(&settings->network.geometry, traveller.node), &header);
}

int steps_of(const struct routes *routes, struct traveller traveller, struct step steps[MAX_STEPS])
{
    if (!traveller.hints)
        return 0;
    const struct rules *rules = &routes->rules[traveller.node];
    unsigned escape_port = rules->escape_port[traveller.hints];
    uint64_t vcs = vcs_by_policy(&routes->problem->settings, traveller);
    uint64_t ports = traveller.service == ADAPTIVE && rules->adaptive ? traveller.hints : 0;
    unsigned last_vc = traveller.service == PRIORITY ? PRIORITY_VC : ESCAPE_VC;
    if (rules->in_order && traveller.service != PRIORITY) {
        /* Only oodet has a choice (SPEC V4). */
        bool can_continue = escape_port == (traveller.source ^ 1U) && vcs & bit(traveller.vc);
        last_vc = can_continue ? traveller.vc : lowest(vcs);
        vcs &= ~bit(last_vc);
        ports = bit(escape_port);
    }

    int count = 0;
    steps[count++] = step_by(routes, traveller, escape_port, last_vc);
    while (ports) {
        unsigned port = take_lowest(&ports);
        for (uint64_t left = vcs; left;)
            steps[count++] = step_by(routes, traveller, port, take_lowest(&left));
    }
    return count;
}

/* `minus_dimensions` go the minus way, if the problem leaves that open. */
static struct traveller injected(const struct problem *problem, int node, int destination,
                                 unsigned minus_dimensions)
{
    const struct geometry *geometry = &problem->settings.network.geometry;
    struct place from = geometry_place(geometry, node);
    struct place to = geometry_place(geometry, destination);
    struct traveller traveller = {
        .node = (uint8_t)node, .source = INJECTION, .destination = (uint8_t)destination};
    for (unsigned dimension = 0; dimension < DIMENSIONS; dimension++) {
        enum hint_mode way = minus_dimensions & bit(dimension) ? HINTS_MINUS : HINTS_PLUS;
        unsigned hint =
            geometry_hints(geometry, from, to,
                           problem->either_way ? way : problem->settings.network.hints) &
            3U << 2 * dimension;
        traveller.hints |= (uint8_t)hint;
        if (hint)
            traveller.hops_left += (uint8_t)geometry_hops(geometry, from, to, (int)lowest(hint));
    }
    return traveller;
}

static void add_sizes_and_services(struct routes *routes, struct traveller traveller)
{
    for (traveller.service = 0; traveller.service < SERVICES; traveller.service++)
        for (traveller.chunks = MAX_CHUNKS; traveller.chunks > 0; traveller.chunks--)
            if (routes->problem->sends[traveller.service] &&
                routes->problem->settings.traffic.chunk_sizes & bit(traveller.chunks - 1U))
                table_add(&routes->travellers, &traveller);
}

struct routes routes_of(const struct problem *problem)
{
    int nodes = geometry_nodes(&problem->settings.network.geometry);
    struct routes routes = {
        .problem = problem,
        .rules = zeroed((size_t)nodes, sizeof *routes.rules),
        .travellers = {.key_bytes = sizeof(struct traveller),
                       .row_bytes = sizeof(struct traveller)},
    };
    for (int node = 0; node < nodes; node++) {
        struct boot_registers boot = boot_registers(&problem->settings.network, node);
        boot.value[REG_ORDER] = problem->order[node];
        routes.rules[node] = rules_of(&problem->settings.network);
        rules_follow_registers(&routes.rules[node], &boot);
        for (int destination = 0; destination < nodes; destination++)
            for (unsigned minus = 0; minus < 1U << DIMENSIONS; minus++)
                add_sizes_and_services(&routes, injected(problem, node, destination, minus));
    }
    for (uint32_t number = 0; number < routes.travellers.count; number++) {
        struct step steps[MAX_STEPS];
        int count = steps_of(&routes, traveller_at(&routes, number), steps);
        for (int i = 0; i < count; i++)
            table_add(&routes.travellers, &steps[i].after);
    }
    return routes;
}

void routes_free(struct routes *routes)
{
    free(routes->rules);
    table_free(&routes->travellers);
}
