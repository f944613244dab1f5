/* How a part serves each request, and how the parts' replies add up. */
#include "sim/parts/request.h"

#include <stdlib.h>
#include <sys/param.h>

#include "util/fail.h"

/* Remote events that it has sent call for the next cycle too; the pool sees to that. */
static void run(struct part *part, int64_t until)
{
    if (part->boundary.parts == 1)
        model_run(part->model, until);
    else
        part->next_cycle = model_run_cycle(part->model);
}

static int first_mismatch(const struct part *part, const struct rtl_network *rtl)
{
    const struct output_pins *pins = rtl_network_pins(rtl);
    for (int router = 0; router < rtl_network_routers(rtl); router++) {
        int node = rtl_network_node(rtl, router);
        if (!output_pins_equal(&part->setup->settings->network.hardware,
                               &part->model_pins[node - part->boundary.own.first], &pins[router]))
            return node;
    }
    return NO_NODE;
}

static void compare(struct part *part)
{
    if (!part->model)
        return;
    part->model_pins = model_step(part->model);
    if (!part_rtl(part))
        return;
    part->mismatch = first_mismatch(part, part_rtl(part));
    rtl_network_feed(part_rtl(part), part->model_pins);
}

static const struct output_pins *pins_of(const struct part *part)
{
    return part_rtl(part) ? rtl_network_pins(part_rtl(part)) : part->model_pins;
}

static struct part_state state_of(const struct part *part)
{
    const struct checkers *checkers = part_checkers(part);
    return (struct part_state){
        .counts = *workload_counts(part_workload(part)),
        .mismatch = part->mismatch,
        .violated = checkers && checkers_violation(checkers),
        .asserted = part_rtl(part) && rtl_network_assertion(part_rtl(part)),
        .last_life = checkers ? checkers_last_life(checkers) : 0,
    };
}

static void add_state(struct part_state *sum, const struct part_state *more)
{
    packet_counts_add(&sum->counts, &more->counts);
    if (sum->mismatch == NO_NODE)
        sum->mismatch = more->mismatch;
    sum->violated |= more->violated;
    sum->asserted |= more->asserted;
    sum->last_life = MAX(sum->last_life, more->last_life);
}

static int64_t next_injection(const struct part *part, int64_t now)
{
    unsigned all_fifos = (2U << part->setup->settings->network.hardware.inject_fifos) - 1;
    int64_t first = NEVER;
    for (int node = part->boundary.own.first; span_has(part->boundary.own, node); node++) {
        int64_t take = workload_next_take(part->workload, node, now, all_fifos);
        first = MIN(first, take);
    }
    return first;
}

static bool lacks_tokens(const struct hardware *hardware, const struct output_pins *pins, int port)
{
    int vcs = hardware_vc_numbers(hardware);
    for (int vc = 0; port < hardware_ports(hardware) && vc < vcs; vc++)
        if (hardware_has_vc(hardware, vc) &&
            pins->trace_tokens[port * vcs + vc] != hardware->buffer_tokens)
            return true;
    return false;
}

static struct part_rest rest_of(const struct part *part)
{
    const struct settings *settings = part->setup->settings;
    bool by_pins = shows_all_pins(settings);
    struct part_rest rest = {!by_pins && !model_is_at_rest(part->model), NO_NODE, 0};
    for (int at = part->boundary.own.count - 1; by_pins && at >= 0; at--)
        for (int port = PORTS - 1; port >= 0; port--) {
            const struct output_pins *pins = &pins_of(part)[at];
            rest.is_busy |= pin_pair(pins->link_start, port) == START_PACKET;
            if (lacks_tokens(&settings->network.hardware, pins, port)) {
                rest.node = part->boundary.own.first + at;
                rest.port = port;
            }
        }
    return rest;
}

static void add_rest(struct part_rest *sum, const struct part_rest *more)
{
    bool is_busy = sum->is_busy || more->is_busy;
    if (sum->node == NO_NODE)
        *sum = *more;
    sum->is_busy = is_busy;
}

static void list_buffers(const struct part *part, struct bytes *list)
{
    int vcs = hardware_vc_numbers(&part->setup->settings->network.hardware);
    for (int node = part->boundary.own.first; span_has(part->boundary.own, node); node++)
        for (int vc = 0; vc < vcs; vc++)
            for (int port = 0; port < PORTS; port++) {
                struct held_buffer held = {
                    {node, port, vc},
                    part->model ? model_buffer(part->model, node, port, vc)
                                : checkers_buffer(part_checkers(part), node, port, vc)};
                if (held.view.packets > 0)
                    bytes_add(list, &held, sizeof held);
            }
}

static struct first_finding violation_of(const struct part *part)
{
    const struct finding *violation =
        part_checkers(part) ? checkers_violation(part_checkers(part)) : NULL;
    const struct rtl_assertion *assertion =
        part_rtl(part) ? rtl_network_assertion(part_rtl(part)) : NULL;
    if (violation)
        return (struct first_finding){true, *violation};
    if (!assertion)
        return (struct first_finding){0};
    struct first_finding first = {
        true, {assertion->cycle, assertion->node, .signal = {"assertion"}, .precedence = NEVER}};
    snprintf(first.finding.what, sizeof first.finding.what, "%s", assertion->text);
    return first;
}

static struct first_finding failed_link_of(const struct part *part)
{
    int64_t cycle;
    int node;
    int port;
    if (!model_failed_link(part->model, &cycle, &node, &port))
        return (struct first_finding){0};
    return (struct first_finding){
        true, finding_of_failed_link(&part->setup->settings->network, cycle, node, port)};
}

static bool comes_first(const struct first_finding *one, const struct first_finding *other)
{
    if (!one->is_found || !other->is_found)
        return one->is_found;
    return one->finding.cycle != other->finding.cycle
               ? one->finding.cycle < other->finding.cycle
               : one->finding.precedence < other->finding.precedence;
}

/* Only the part that has the node says anything. */
static torus_status describe(const struct part *part, const struct part_request *request,
                             struct reply *reply)
{
    reply->summary.signal = (struct label){""};
    if (!span_has(part->boundary.own, request->node))
        return TORUS_OK;
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    if (!file)
        return out_of_memory();
    if (request->kind == REQUEST_MISMATCH)
        reply->summary.signal = part_write_mismatch(part, request->node, request->cycle, file);
    else
        checkers_write_history(part_checkers(part), request->node, file);
    if (fclose(file) != 0)
        return out_of_memory();
    bytes_add(&reply->list, text, size + 1);
    free(text);
    return TORUS_OK;
}

/* Those that give the part's state. */
static torus_status advance(struct part *part, const struct part_request *request)
{
    if (request->kind == REQUEST_BUILD)
        return part_build(part);
    if (request->kind == REQUEST_TICK)
        return bench_step(part->bench, pins_of(part));
    if (request->kind == REQUEST_RUN)
        run(part, request->until);
    if (request->kind == REQUEST_COMPARE)
        compare(part);
    if (request->kind == REQUEST_EXPECT_PROGRESS)
        checkers_expect_progress(part_checkers(part), request->cycle - 1, request->until);
    if (request->kind == REQUEST_EXPECT_REST && part_checkers(part))
        checkers_expect_rest(part_checkers(part), request->cycle - 1);
    return TORUS_OK;
}

torus_status request_serve(struct part *part, const struct part_request *request,
                           struct reply *reply)
{
    struct summary *summary = &reply->summary;
    part->next_cycle = NEVER;
    if (part->model)
        model_skip_to(part->model, request->cycle);
    switch (request->kind) {
    case REQUEST_NEXT_INJECTION:
        summary->next_injection = next_injection(part, request->cycle);
        break;
    case REQUEST_AUDIT:
        summary->audit.packets = model_count_packets(part->model);
        summary->audit.tokens_are_home =
            summary->audit.packets == 0 && model_tokens_are_home(part->model);
        break;
    case REQUEST_REST:
        summary->rest = rest_of(part);
        break;
    case REQUEST_HOTTEST:
        summary->hottest = hottest_of(part->model, part->boundary.own);
        break;
    case REQUEST_VIOLATION:
        summary->first = violation_of(part);
        break;
    case REQUEST_FAILED_LINK:
        summary->first = failed_link_of(part);
        break;
    case REQUEST_ACCOUNT:
        workload_write_account(part_workload(part), request->cycle, &reply->list);
        break;
    case REQUEST_BENCH_ACCOUNT:
        workload_write_account(part->bench->hosts.workload, request->cycle, &reply->list);
        break;
    case REQUEST_PINS:
        bytes_add(&reply->list, pins_of(part),
                  (size_t)part->boundary.own.count * sizeof(struct output_pins));
        break;
    case REQUEST_BUFFERS:
        list_buffers(part, &reply->list);
        break;
    case REQUEST_WAITING_RECVS:
        workload_list_waiting(part_workload(part), &reply->list);
        break;
    case REQUEST_MISMATCH:
    case REQUEST_HISTORY:
        return describe(part, request, reply);
    case REQUEST_REWIND:
        return part_rewind(part, request->node);
    case REQUEST_START_WAVEFORM:
        return span_has(part->boundary.own, request->node)
                   ? part_start_waveform(part, request->node)
                   : TORUS_OK;
    case REQUEST_END_WAVEFORM:
        return part_take_waveform(part, &reply->list);
    default:
        TRY(advance(part, request));
        summary->state = state_of(part);
    }
    return TORUS_OK;
}

void request_merge(enum request_kind kind, struct summary *sum, const struct summary *more)
{
    if (gives_state(kind))
        add_state(&sum->state, &more->state);
    if (kind == REQUEST_NEXT_INJECTION)
        sum->next_injection = MIN(sum->next_injection, more->next_injection);
    if (kind == REQUEST_AUDIT)
        sum->audit = (struct audit){sum->audit.packets + more->audit.packets,
                                    sum->audit.tokens_are_home && more->audit.tokens_are_home};
    if (kind == REQUEST_REST)
        add_rest(&sum->rest, &more->rest);
    for (int at = 0; kind == REQUEST_HOTTEST && at < HOTTEST_LINKS; at++)
        hottest_add(&sum->hottest, more->hottest.links[at]);
    if ((kind == REQUEST_VIOLATION || kind == REQUEST_FAILED_LINK) &&
        comes_first(&more->first, &sum->first))
        sum->first = more->first;
    if (kind == REQUEST_MISMATCH && more->signal.text[0])
        sum->signal = more->signal;
}
