/* A lone router's memory, its reset, and the order of a clock edge. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "fail.h"
#include "lone_parts.h"

static bool lies_in(int value, int least, int most)
{
    return value >= least && value <= most;
}

static bool is_power_of_two(int value)
{
    return __builtin_popcount((unsigned)value) == 1;
}

static bool policy_has_its_vcs(const struct hardware *hardware)
{
    int vcs = hardware->dynamic_vcs;
    switch (hardware->vc_policy) {
    case POLICY_ANY:
        return true;
    case POLICY_XORDET:
        return is_power_of_two(vcs);
    case POLICY_XORADAP:
        return vcs > 0 && is_power_of_two(hardware->vc_groups) &&
               lies_in(hardware->vc_groups, 1, vcs) && vcs % hardware->vc_groups == 0;
    case POLICY_VOQSW:
        return vcs >= PORTS;
    default:
        return vcs > 0;
    }
}

/* The first parameter that the spec does not allow, or NULL. */
static const char *parameter_out_of_range(const struct hardware *hardware)
{
    if (!is_power_of_two(hardware->link_bytes) || !lies_in(hardware->link_bytes, 1, MAX_LINK_BYTES))
        return "link_bytes";
    if (!lies_in(hardware->dynamic_vcs, 0, MAX_VCS - 2))
        return "dynamic_vcs";
    if (!lies_in(hardware->buffer_tokens, ENTRY_TOKENS, 128))
        return "buffer_tokens";
    if (!lies_in(hardware->inject_fifos, 1, MAX_INJECT_PORTS - 1))
        return "inject_fifos";
    if (!lies_in(hardware->receive_fifos, 1, PORTS) && hardware->receive_fifos != 2 * PORTS)
        return "receive_fifos";
    if (!lies_in(hardware->transfers, 1, MAX_TRANSFERS))
        return "transfers";
    if (!lies_in(hardware->vc_policy, POLICY_ANY, POLICY_VOQSW) || !policy_has_its_vcs(hardware))
        return "vc_policy";
    return NULL;
}

static torus_status check_hardware(const struct hardware *hardware)
{
    if (hardware->reliable)
        return failure(TORUS_BAD_INPUT,
                       "the model of one router has no reliable links\n"
                       "  The model settles a frame's fate at its sender, so it needs both ends.\n"
                       "  Set link = direct, or use the RTL.");
    if (hardware->vc_policy == POLICY_VOQNET)
        return failure(TORUS_BAD_INPUT, "the model of one router has no vc_policy = voqnet\n"
                                        "  That policy has no pins or registers (SPEC V5).\n"
                                        "  Use another policy, or simulate the whole network.");
    const char *parameter = parameter_out_of_range(hardware);
    if (parameter)
        return failure(TORUS_BAD_INPUT,
                       "no router can be built with this %s\n"
                       "  docs/spec.md lists each parameter's values, and what a policy needs.",
                       parameter);
    return TORUS_OK;
}

/* Gives how much of the arena must start as zeros. Beside the packets in buffers and FIFOs, each
 * source may be taking one more, and have one that has just started; each port may be sending one.
 */
static size_t lay_out(struct lone_router *router)
{
    size_t packets = network_node_packets(&router->settings) + 2 * MAX_SOURCES + PORTS;
    routers_lay_out(&router->state.network, &router->arena, &router->settings,
                    (struct span){.count = 1});
    size_t scheduler_bytes = router->arena.taken;
    pool_lay_out(&router->state.network.pool, &router->arena, packets);
    router->bodies = arena_take(&router->arena, packets + 1, sizeof *router->bodies);
    return scheduler_bytes;
}

/* SPEC N2 */
static void reset(struct lone_router *router)
{
    struct network *network = &router->state.network;
    memset(&router->state, 0, sizeof router->state);
    router->arena.taken = 0;
    memset(router->arena.base, 0, lay_out(router));
    network->rules.arrival_delay = PRESENT_DELAY - 1; /* from the edge that ends the beat */
    guard_set_period(&network->guard, 0, 0);
    router_reset(network, LONE_NODE);
    router_follow_registers(network, LONE_NODE);
    rules_follow_registers(&network->rules, &network->injectors[LONE_NODE].boot);
}

torus_status lone_router_new(const struct hardware *hardware, struct lone_router **router)
{
    TRY(check_hardware(hardware));
    struct lone_router *made = calloc(1, sizeof *made);
    if (!made)
        return out_of_memory();
    made->settings.hardware = *hardware;
    made->settings.geometry = (struct geometry){.size = {1, 1, 1}};
    made->settings.link_delay = 1;
    lay_out(made);
    if (!arena_reserve(&made->arena)) {
        free(made);
        return out_of_memory();
    }
    reset(made);
    *router = made;
    return TORUS_OK;
}

void lone_router_free(struct lone_router *router)
{
    if (!router)
        return;
    arena_release(&router->arena);
    free(router);
}

void lone_violation(struct lone_router *router, const char *format, ...)
{
    if (router->state.violation[0])
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(router->state.violation, sizeof router->state.violation, format, arguments);
    va_end(arguments);
}

static void start_granted(struct network *network, struct output_pins *outputs)
{
    for (size_t at = 0; at < network->started.count; at++) {
        const struct request *request = &network->started.requests[at];
        if (start_in_router(network, request))
            outputs->trace_grant[request->source] = grant_byte(request);
    }
}

/* The stages come in the order of a whole network's cycle. */
static void simulate_edge(struct lone_router *router, const struct input_pins *inputs,
                          struct output_pins *outputs)
{
    struct network *network = &router->state.network;
    bool guarded = router->settings.hardware.guard;
    network->now++;
    lone_serve_bus(router, inputs, outputs);
    arrive_stage(network);
    lone_take_beats(router, inputs);
    lone_follow_starts(router, outputs);
    advance_pipeline(network);
    if (guarded) {
        lone_take_guard_flags(router, inputs);
        guard_stage(network);
        outputs->link_guard = network->guard.watches[LONE_NODE].flags_out;
    }
    start_granted(network, outputs);
    lone_take_refunds(router, inputs);
    lone_drain_receptions(router, inputs);
    if (guarded)
        hush_stage(network);
    choose_stage(network);
    grant_stage(network);
    lone_show_beats(router, outputs);
}

torus_status lone_router_tick(struct lone_router *router, const struct input_pins *inputs,
                              struct output_pins *outputs)
{
    const struct lone_state *state = &router->state;
    memset(outputs, 0, sizeof *outputs);
    if (inputs->rst)
        reset(router);
    else if (!state->violation[0])
        simulate_edge(router, inputs, outputs);
    if (state->violation[0]) {
        memset(outputs, 0, sizeof *outputs);
        return failure(TORUS_VIOLATION,
                       "%s\n  That was in cycle %lld after the reset. The router stands still "
                       "until the next one.",
                       state->violation, (long long)state->network.now - 1);
    }
    show_tokens(&state->network, LONE_NODE, outputs);
    return TORUS_OK;
}
