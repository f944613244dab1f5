/* One clock cycle of the router. Start reading at run_cycle. */
#include "model/reference/reference.h"

#include <inttypes.h>
#include <stdlib.h>

#include "model/reference/router_state.h"
#include "model/settings/config.h"
#include "util/fail.h"

/* N2 */
static void reset(struct reference_router *router, struct hardware hardware)
{
    memset(router, 0, sizeof *router);
    router->hardware = hardware;
    for (int port = 0; port < port_count(router); port++)
        for (int vc = 0; vc < MAX_VCS; vc++)
            if (hardware_has_vc(&hardware, vc))
                router->ports[port].tokens[vc] = hardware.buffer_tokens;
}

static void move_beats(struct reference_router *router)
{
    for (int source = 0; source < source_count(router); source++)
        for (int vc = 0; vc < queue_count(router, source); vc++)
            if (router->sources[source].queues[vc].crossing)
                cross_switch(router, source, &router->sources[source].queues[vc]);
    for (int port = 0; port < port_count(router); port++)
        send_beat(router, port);
}

/* U1, U3: the inputs of the parts that are left out are ignored. */
static void take_inputs(struct reference_router *router, const struct input_pins *inputs)
{
    for (int port = 0; port < port_count(router); port++)
        if (router->hardware.reliable)
            receive_reliable(router, port, inputs);
        else
            receive_direct(router, port, inputs);
    for (int fifo = 0; fifo < router->hardware.inject_fifos + router->hardware.priority; fifo++)
        take_injection(router, fifo, inputs);
    for (int fifo = 0; fifo < router->hardware.receive_fifos + router->hardware.priority; fifo++)
        drive_reception(router, fifo, inputs);
}

/* A1. Every decision sees the state of this cycle, so all of them come before the steps that turn
 * it into the state of the next. */
static void run_deep_pipeline(struct reference_router *router, const struct input_pins *inputs)
{
    const struct hardware *hardware = &router->hardware;
    struct request chosen[MAX_SOURCES];

    for (int port = 0; hardware->reliable && port < port_count(router); port++)
        claim_port(router, port);
    for (int source = 0; source < source_count(router); source++)
        chosen[source] = choose_request(router, source);
    grant_requests(router);

    if (hardware->guard)
        advance_guard(router, inputs);
    move_beats(router);
    for (int port = 0; port < port_count(router); port++) {
        count_frame(router, port, router->now);
        if (hardware->reliable)
            advance_sender(router, port);
    }
    for (int source = 0; source < source_count(router); source++) {
        if (router->sources[source].request.head)
            start_packet(router, &router->sources[source].request);
        router->sources[source].request = chosen[source];
    }
}

/* Q2. The same steps, but a request is granted at once, and starts before the beats move. */
static void run_short_pipeline(struct reference_router *router, const struct input_pins *inputs)
{
    for (int source = 0; source < source_count(router); source++)
        router->sources[source].request = choose_request(router, source);
    grant_requests(router);

    if (router->hardware.guard)
        advance_guard(router, inputs);
    for (int port = 0; port < port_count(router); port++)
        count_frame(router, port, router->now - 1);
    for (int source = 0; source < source_count(router); source++) {
        if (router->sources[source].request.head)
            start_packet(router, &router->sources[source].request);
        router->sources[source].request = (struct request){0};
    }
    move_beats(router);
}

static void run_cycle(struct reference_router *router, const struct input_pins *inputs)
{
    check_register_use(router, inputs);
    serve_bus_read(router, inputs);
    show_errors(router, inputs);
    if (hardware_is_short(&router->hardware))
        run_short_pipeline(router, inputs);
    else
        run_deep_pipeline(router, inputs);
    take_inputs(router, inputs);
    serve_bus_write(router, inputs);
    router->now++;
}

/* X2 */
static void show_tokens(struct reference_router *router)
{
    int vcs = hardware_vc_numbers(&router->hardware);
    for (int port = 0; port < port_count(router); port++)
        for (int vc = 0; vc < vcs; vc++)
            router->next.trace_tokens[port * vcs + vc] = (uint8_t)router->ports[port].tokens[vc];
}

torus_status reference_tick(struct reference_router *router, const struct input_pins *inputs,
                            struct output_pins *outputs)
{
    router->next = router->after_next;
    router->after_next = (struct output_pins){0}; /* N1 */
    if (inputs->rst)
        reset(router, router->hardware);
    else if (!router->violation.text[0])
        run_cycle(router, inputs);
    if (router->violation.text[0]) {
        *outputs = (struct output_pins){0};
        return failure(TORUS_VIOLATION,
                       "%s\n  That was in cycle %" PRId64
                       " after the reset. The router stands still until the next one.",
                       router->violation.text, router->now - 1);
    }
    show_tokens(router);
    *outputs = router->pins = router->next;
    return TORUS_OK;
}

int reference_beats_taken(const struct reference_router *router, int port)
{
    return router->sources[port].beats;
}

torus_status reference_new(const struct hardware *hardware, struct reference_router **router)
{
    *router = NULL;
    if (hardware->vc_policy == POLICY_VOQNET)
        return failure(TORUS_BAD_INPUT, "the model of one router has no vc_policy = voqnet\n"
                                        "  That policy has no pins or registers (SPEC V5).\n"
                                        "  Use another policy, or simulate the whole network.");
    TRY(hardware_check(*hardware));
    size_t packets = (size_t)most_packets(hardware);
    *router = malloc(sizeof **router + packets * sizeof(struct stored_packet));
    if (!*router)
        return out_of_memory();
    reset(*router, *hardware);
    return TORUS_OK;
}

void reference_free(struct reference_router *router)
{
    free(router);
}
