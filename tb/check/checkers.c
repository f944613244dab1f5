#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "model/common/registers.h"
#include "model/common/wiring.h"
#include "tb/check/watch.h"
#include "util/arena.h"
#include "util/bits.h"
#include "util/fail.h"

static void start_watching(struct checkers *checkers, int node)
{
    const struct network_settings *settings = checkers->settings;
    struct node_watch *watched = watch_of(checkers, node);
    for (int port = 0; port < PORTS; port++) {
        watched->links[port].neighbor = wiring_neighbor(settings, node, port);
        if (checkers->frames)
            watched->links[port].frames =
                &checkers->frames[(watched - checkers->nodes) * PORTS + port];
        for (int vc = 0; vc < MAX_VCS; vc++) {
            watched->links[port].tokens[vc] = settings->hardware.buffer_tokens;
            TAILQ_INIT(&watched->buffers[port][vc]);
        }
    }
    for (int fifo = 0; fifo < MAX_INJECT_PORTS; fifo++)
        TAILQ_INIT(&watched->inject_fifos[fifo].queue);
}

torus_status checkers_new(const struct network_settings *settings,
                          const struct traffic_settings *traffic, struct workload *workload,
                          struct checkers **checkers)
{
    struct span own = workload_boundary(workload)->own;
    int nodes = own.count;
    struct checkers *made = NULL;
    ALLOCATE(made, 1);
    *made = (struct checkers){settings, traffic, workload, .boundary = workload_boundary(workload)};
    made->nodes = calloc((size_t)nodes, sizeof *made->nodes);
    made->receptions = calloc((size_t)nodes * MAX_RECEIVE_PORTS, sizeof *made->receptions);
    if (settings->hardware.reliable)
        made->frames = calloc((size_t)nodes * PORTS, sizeof *made->frames);
    if (!made->nodes || !made->receptions || (settings->hardware.reliable && !made->frames) ||
        !tracking_init(&made->tracking, nodes)) {
        checkers_free(made);
        return out_of_memory();
    }
    for (int node = own.first; span_has(own, node); node++)
        start_watching(made, node);
    *checkers = made;
    return TORUS_OK;
}

void checkers_free(struct checkers *checkers)
{
    if (!checkers)
        return;
    tracking_release(&checkers->tracking);
    free(checkers->receptions);
    free(checkers->frames);
    free(checkers->nodes);
    free(checkers);
}

size_t checkers_node_bytes(const struct network_settings *settings,
                           const struct traffic_settings *traffic)
{
    const struct hardware *hardware = &settings->hardware;
    int smallest = __builtin_ctz(traffic->chunk_sizes | 1U << (hardware->max_chunks - 1)) + 1;
    int packets = hardware_tokens(hardware) / (traffic->pattern >= PATTERN_NONE ? 1 : smallest);
    return sizeof(struct node_watch) + MAX_RECEIVE_PORTS * sizeof(struct stream) +
           (hardware->reliable ? PORTS * sizeof(struct frames) : 0) +
           (size_t)packets * (sizeof(struct tracked) + sizeof(struct promise) +
                              2 * BUCKETS_A_PACKET * sizeof(struct packet_bucket)) +
           sizeof(struct promise_bucket) * FLOW_BUCKETS_A_NODE;
}

bool violate(const struct probe *probe, const struct tracked *tracked, const char *format, ...)
{
    struct checkers *checkers = probe->checkers;
    if (checkers->violated)
        return false;
    checkers->violated = true;
    struct finding *finding = &checkers->violation;
    *finding = (struct finding){.cycle = probe->cycle, .node = probe->node};

    if (probe->element == NO_ELEMENT)
        finding->signal = label_of("%s", probe->pin);
    else if (strstr(probe->pin, "link_"))
        finding->signal = label_of("%s[%s]", probe->pin, port_name(probe->element));
    else
        finding->signal = label_of("%s[FIFO %d]", probe->pin, probe->element);

    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding->what, sizeof finding->what, format, arguments);
    va_end(arguments);
    if (tracked)
        finding->packet =
            packet_text(&checkers->settings->geometry, tracked->packet.id, &tracked->header);
    return false;
}

static void take(struct checkers *checkers, int node, int kind, const void *body)
{
    switch (kind) {
    case EVENT_PROMISE:
        checkers->out_of_memory |= !tracking_promise(&checkers->tracking, body);
        break;
    case EVENT_ARRIVAL:
        take_arrival(checkers, body);
        break;
    case EVENT_REFUND:
        take_refund(checkers, node, body);
        break;
    default:
        take_acknowledgement(checkers, node, body);
    }
}

void tell(struct checkers *checkers, int node, int kind, const void *body, size_t size)
{
    if (span_has(checkers->boundary->own, node))
        take(checkers, node, kind, body);
    else
        boundary_send(checkers->boundary, node, TO_CHECKERS, kind, body, size);
}

void checkers_take_event(struct checkers *checkers, const struct remote_event *remote)
{
    take(checkers, remote->node, remote->kind, event_body(remote));
}

const struct finding *checkers_violation(const struct checkers *checkers)
{
    return checkers->violated ? &checkers->violation : NULL;
}

/* Where links may fail, error_o does not tell why, but the hosts soon read ERRORS. */
static void watch_errors(struct probe probe, const struct output_pins *pins)
{
    struct checkers *checkers = probe.checkers;
    bool read = probe.cycle > 0 && polled_register(probe.node, probe.cycle - 1) == REG_ERRORS;
    unsigned errors = read ? pins->reg_data : 0;
    bool links_may_fail = checkers->settings->bit_error_rate > 0;
    if (links_may_fail && errors >= FLAG_LINK_FAILED) {
        checkers->violated = true;
        checkers->violation = finding_of_failed_link(checkers->settings, probe.cycle, probe.node,
                                                     __builtin_ctz(errors / FLAG_LINK_FAILED));
    } else if ((links_may_fail ? errors : pins->error) &&
               !watch_of(checkers, probe.node)->was_given_malformed) {
        violate(&probe, NULL,
                "an error flag is set, though every packet was well formed (SPEC H4)");
    }
}

void checkers_prefetch(const struct checkers *checkers, int node, const struct output_pins *pins)
{
    const struct node_watch *watched = watch_of(checkers, node);
    __builtin_prefetch(&watched->links_were_valid);
    for (uint64_t ports = pins->link_valid; ports;)
        prefetch(&watched->links[take_lowest(&ports)], offsetof(struct link, departed));
    for (uint64_t fifos = pins->receive_valid; fifos;)
        prefetch(reception_of(checkers, node, (int)take_lowest(&fifos)), sizeof(struct stream));
}

torus_status checkers_watch(struct checkers *checkers, int node, int64_t cycle,
                            const struct output_pins *pins, unsigned receive_ready)
{
    if (checkers->violated)
        return TORUS_OK;
    const struct hardware *hardware = &checkers->settings->hardware;
    struct probe probe = {checkers, node, cycle, "error_o", NO_ELEMENT};
    if (pins->receive_valid)
        checkers->last_life = cycle;
    watch_errors(probe, pins);
    unsigned busy_links = pins->link_valid | watch_of(checkers, node)->links_were_valid;
    watch_of(checkers, node)->links_were_valid = pins->link_valid;

    for (int fifo = 0; fifo <= hardware->inject_fifos; fifo++)
        if (pins->trace_grant[PORTS + fifo])
            watch_injection_grant(probe, fifo, pins);
    for (int port = 0; port < PORTS; port++) {
        if (pins->link_refund[port])
            watch_refund(probe, port, pins->link_refund[port]);
        if (hardware->reliable)
            watch_frames(probe, port, pins);
        else if (busy_links >> port & 1)
            watch_link(probe, port, pins);
    }
    for (unsigned taken = pins->receive_valid & receive_ready; taken; taken &= taken - 1)
        watch_reception(probe, __builtin_ctz(taken), pins);
    return checkers->out_of_memory ? out_of_memory() : TORUS_OK;
}

struct buffer_view checkers_buffer(const struct checkers *checkers, int node, int port, int vc)
{
    struct buffer_view view = {.free_tokens = checkers->settings->hardware.buffer_tokens};
    for (const struct tracked *tracked = TAILQ_FIRST(&watch_of(checkers, node)->buffers[port][vc]);
         tracked; tracked = TAILQ_NEXT(tracked, in_queue)) {
        if (view.packets++ == 0) {
            view.head_id = tracked->packet.id;
            view.head = tracked->header;
        }
        view.free_tokens -=
            hardware_charge(&checkers->settings->hardware, vc, tracked->header.chunks);
        view.last_arrival = tracked->since;
    }
    return view;
}
