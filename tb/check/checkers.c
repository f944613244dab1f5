#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "fail.h"
#include "watch.h"

/* Far more than any router needs between two beats on its pins, beside the link delay. */
enum { PATIENCE_CYCLES = 1000 };

static void start_watching(struct node_watch *watched, const struct settings *settings, int node)
{
    for (int port = 0; port < PORTS; port++) {
        watched->links[port].neighbor = geometry_neighbor(&settings->geometry, node, port);
        for (int vc = 0; vc < MAX_VCS; vc++) {
            watched->links[port].tokens[vc] = settings->hardware.buffer_tokens;
            TAILQ_INIT(&watched->buffers[port][vc]);
        }
    }
    for (int fifo = 0; fifo < MAX_INJECT_PORTS; fifo++)
        TAILQ_INIT(&watched->inject_fifos[fifo].queue);
}

torus_status checkers_new(const struct settings *settings, struct workload *workload,
                          struct checkers **checkers)
{
    int nodes = geometry_nodes(&settings->geometry);
    struct checkers *made = calloc(1, sizeof *made);
    if (!made)
        return out_of_memory();
    made->settings = settings;
    made->workload = workload;
    made->nodes = calloc((size_t)nodes, sizeof *made->nodes);
    if (!made->nodes || !tracking_init(&made->tracking, nodes)) {
        checkers_free(made);
        return out_of_memory();
    }
    for (int node = 0; node < nodes; node++)
        start_watching(&made->nodes[node], settings, node);
    *checkers = made;
    return TORUS_OK;
}

void checkers_free(struct checkers *checkers)
{
    if (!checkers)
        return;
    tracking_release(&checkers->tracking);
    free(checkers->nodes);
    free(checkers);
}

size_t checkers_node_bytes(const struct settings *settings)
{
    const struct hardware *hardware = &settings->hardware;
    int smallest = __builtin_ctz(settings->chunk_sizes | 1U << (MAX_CHUNKS - 1)) + 1;
    int packets = hardware_tokens(hardware) / (settings->trace[0] ? 1 : smallest);
    return sizeof(struct node_watch) + (size_t)packets * sizeof(struct tracked) +
           2 * sizeof(struct chain) * TRACKING_BUCKETS_A_NODE;
}

bool violate(const struct probe *probe, const struct tracked *tracked, const char *format, ...)
{
    struct checkers *checkers = probe->checkers;
    if (checkers->violated)
        return false;
    checkers->violated = true;
    struct finding *finding = &checkers->violation;
    *finding = (struct finding){.cycle = probe->cycle, .node = probe->node};

    char *signal = finding->signal.text;
    size_t room = sizeof finding->signal.text;
    if (probe->element == NO_ELEMENT)
        snprintf(signal, room, "%s", probe->pin);
    else if (strstr(probe->pin, "link_"))
        snprintf(signal, room, "%s[%s]", probe->pin, port_name(probe->element));
    else
        snprintf(signal, room, "%s[FIFO %d]", probe->pin, probe->element);

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding->what, sizeof finding->what, format, arguments);
    va_end(arguments);
    if (tracked)
        finding->packet =
            packet_text(&checkers->settings->geometry, tracked->packet.id, &tracked->header);
    return false;
}

const struct finding *checkers_violation(const struct checkers *checkers)
{
    return checkers->violated ? &checkers->violation : NULL;
}

void checkers_watch(struct checkers *checkers, int node, int64_t cycle,
                    const struct output_pins *pins, unsigned receive_ready)
{
    if (checkers->violated)
        return;
    const struct hardware *hardware = &checkers->settings->hardware;
    struct probe probe = {checkers, node, cycle, "error_o", NO_ELEMENT};
    if (pins->link_valid || pins->receive_valid)
        checkers->last_life = cycle;
    if (pins->error && !checkers->nodes[node].was_given_malformed)
        violate(&probe, NULL,
                "an error flag is set, though every packet was well formed (SPEC H4)");

    for (int fifo = 0; fifo <= hardware->inject_fifos; fifo++)
        if (pins->trace_grant[PORTS + fifo])
            watch_injection_grant(probe, fifo, pins);
    for (int port = 0; port < PORTS; port++) {
        if (pins->link_refund[port])
            watch_refund(probe, port, pins->link_refund[port]);
        watch_link(probe, port, pins);
    }
    for (unsigned taken = pins->receive_valid & receive_ready; taken; taken &= taken - 1)
        watch_reception(probe, __builtin_ctz(taken), pins);
}

void checkers_expect_progress(struct checkers *checkers, int64_t cycle)
{
    int64_t quiet = cycle - checkers->last_life;
    if (quiet < PATIENCE_CYCLES + 2 * checkers->settings->link_delay)
        return;
    const struct tracked *oldest = tracking_oldest(&checkers->tracking);
    if (!oldest)
        return;
    int node = oldest->node == NO_NODE
                   ? geometry_node(&checkers->settings->geometry, header_place(&oldest->header))
                   : oldest->node;
    struct probe probe = {checkers, node, cycle, "progress", NO_ELEMENT};
    violate(&probe, oldest,
            "no beat has moved since cycle %" PRId64 ", and no ring of full buffers explains it: "
            "a router has lost a packet or tokens, or is stuck; the oldest packet was last seen "
            "here",
            checkers->last_life);
}

void checkers_expect_rest(struct checkers *checkers, int64_t cycle)
{
    const struct settings *settings = checkers->settings;
    for (int node = 0; node < geometry_nodes(&settings->geometry); node++)
        for (int port = 0; port < PORTS; port++)
            for (int vc = 0; vc < MAX_VCS; vc++) {
                const struct link *link = &checkers->nodes[node].links[port];
                int missing = settings->hardware.buffer_tokens - link->tokens[vc];
                struct probe probe = {checkers, link->neighbor, cycle, "link_refund_o", port ^ 1};
                if (missing != 0)
                    violate(&probe, NULL,
                            "the network is empty, and %s still owes %d tokens (SPEC T6)",
                            vc_label(vc).text, missing);
            }
}

struct buffer_view checkers_buffer(const struct checkers *checkers, int node, int port, int vc)
{
    struct buffer_view view = {.free_tokens = checkers->settings->hardware.buffer_tokens};
    for (const struct tracked *tracked = TAILQ_FIRST(&checkers->nodes[node].buffers[port][vc]);
         tracked; tracked = TAILQ_NEXT(tracked, in_queue)) {
        if (view.packets++ == 0) {
            view.head_id = tracked->packet.id;
            view.head = tracked->header;
        }
        view.free_tokens -= !vc_is_dynamic(vc) ? MAX_CHUNKS : tracked->header.chunks;
        view.last_arrival = tracked->since;
    }
    return view;
}
