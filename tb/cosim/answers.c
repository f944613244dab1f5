/* How a part does each job. */
#include <stdlib.h>
#include <sys/param.h>

#include "fail.h"
#include "links.h"
#include "part.h"
#include "waits.h"

#define FILM_FILE "film.fst"

#define ADD(answer, value) bytes_add((answer), &(value), sizeof(value))

/* Notes that it has sent call for the next cycle too; the crew sees to that. */
static void run(struct part *part, int64_t until)
{
    if (part->border.parts == 1)
        model_run(part->model, until);
    else
        part->next_cycle = model_run_cycle(part->model);
}

static int first_mismatch(const struct part *part, const struct rtl_network *rtl)
{
    const struct output_pins *pins = rtl_network_pins(rtl);
    for (int router = 0; router < rtl_network_routers(rtl); router++) {
        int node = rtl_network_node(rtl, router);
        if (memcmp(&part->model_pins[node - part->border.own.first], &pins[router], sizeof *pins) !=
            0)
            return node;
    }
    return NO_NODE;
}

static void show(struct part *part)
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

static torus_status do_job(struct part *part, const struct question *question)
{
    switch (question->job) {
    case JOB_BUILD:
        return part_build(part);
    case JOB_RUN:
        run(part, question->until);
        break;
    case JOB_SHOW:
        show(part);
        break;
    case JOB_TICK:
        return bench_step(part->bench, pins_of(part));
    case JOB_EXPECT_PROGRESS:
        checkers_expect_progress(part_checkers(part), question->cycle - 1, question->until);
        break;
    case JOB_EXPECT_REST:
        checkers_expect_rest(part_checkers(part), question->cycle - 1);
        break;
    default:
        break;
    }
    return TORUS_OK;
}

static void tell_state(const struct part *part, struct bytes *answer)
{
    const struct checkers *checkers = part_checkers(part);
    struct part_state state = {
        .counts = *workload_counts(part_workload(part)),
        .mismatch = part->mismatch,
        .violated = checkers && checkers_violation(checkers),
        .asserted = part_rtl(part) && rtl_network_assertion(part_rtl(part)),
        .last_life = checkers ? checkers_last_life(checkers) : 0,
    };
    ADD(answer, state);
}

static void tell_next_take(const struct part *part, int64_t now, struct bytes *answer)
{
    unsigned all_fifos = (2U << part->setup->settings->hardware.inject_fifos) - 1;
    int64_t first = NEVER;
    for (int node = part->border.own.first; span_has(part->border.own, node); node++) {
        int64_t take = workload_next_take(part->workload, node, now, all_fifos);
        first = MIN(first, take);
    }
    ADD(answer, first);
}

static void tell_audit(const struct part *part, struct bytes *answer)
{
    struct audit audit = {model_count_packets(part->model), false};
    audit.tokens_are_home = audit.packets == 0 && model_tokens_are_home(part->model);
    ADD(answer, audit);
}

static bool lacks_tokens(const struct hardware *hardware, const struct output_pins *pins, int port)
{
    int vcs = hardware_vc_numbers(hardware);
    for (int vc = 0; vc < vcs; vc++)
        if (hardware_has_vc(hardware, vc) &&
            pins->trace_tokens[port * vcs + vc] != hardware->buffer_tokens)
            return true;
    return false;
}

static void tell_rest(const struct part *part, struct bytes *answer)
{
    const struct settings *settings = part->setup->settings;
    bool by_pins = shows_all_pins(settings);
    struct part_rest rest = {!by_pins && !model_is_at_rest(part->model), NO_NODE, 0};
    for (int at = part->border.own.count - 1; by_pins && at >= 0; at--)
        for (int port = PORTS - 1; port >= 0; port--) {
            const struct output_pins *pins = &pins_of(part)[at];
            rest.is_busy |= pin_pair(pins->link_start, port) == START_PACKET;
            if (lacks_tokens(&settings->hardware, pins, port)) {
                rest.node = part->border.own.first + at;
                rest.port = port;
            }
        }
    ADD(answer, rest);
}

static void tell_buffers(const struct part *part, struct bytes *answer)
{
    int vcs = hardware_vc_numbers(&part->setup->settings->hardware);
    for (int node = part->border.own.first; span_has(part->border.own, node); node++)
        for (int vc = 0; vc < vcs; vc++)
            for (int port = 0; port < PORTS; port++) {
                struct held_buffer held = {
                    {node, port, vc},
                    part->model ? model_buffer(part->model, node, port, vc)
                                : checkers_buffer(part_checkers(part), node, port, vc)};
                if (held.view.packets > 0)
                    ADD(answer, held);
            }
}

static void tell_finding(const struct part *part, struct bytes *answer)
{
    const struct finding *violation =
        part_checkers(part) ? checkers_violation(part_checkers(part)) : NULL;
    const struct rtl_assertion *assertion =
        part_rtl(part) ? rtl_network_assertion(part_rtl(part)) : NULL;
    if (violation) {
        ADD(answer, *violation);
    } else if (assertion) {
        struct finding finding = {assertion->cycle, assertion->node, .signal = {"assertion"},
                                  .precedence = NEVER};
        snprintf(finding.what, sizeof finding.what, "%s", assertion->text);
        ADD(answer, finding);
    }
}

static void tell_failed_link(const struct part *part, struct bytes *answer)
{
    int64_t cycle;
    int node;
    int port;
    if (!model_failed_link(part->model, &cycle, &node, &port))
        return;
    struct finding finding = finding_of_failed_link(part->setup->settings, cycle, node, port);
    ADD(answer, finding);
}

static torus_status tell_text(const struct part *part, const struct question *question,
                              struct bytes *answer)
{
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    if (!file)
        return out_of_memory();
    if (question->job == JOB_MISMATCH) {
        struct label signal = part_write_mismatch(part, question->node, file);
        ADD(answer, signal);
    } else {
        checkers_write_history(part_checkers(part), question->node, file);
    }
    if (fclose(file) != 0)
        return out_of_memory();
    bytes_add(answer, text, size);
    free(text);
    return TORUS_OK;
}

static torus_status film(struct part *part, int node)
{
    char path[PATH_MAX];
    TRY(folder_make_temporary(path));
    part->film_folder = strdup(path);
    if (!part->film_folder)
        return out_of_memory();
    TRY(path_format(path, "%s/" FILM_FILE, part->film_folder));
    rtl_network_start_waveform(part_rtl(part), node, path);
    return TORUS_OK;
}

/* The file is complete once the routers are gone. */
static torus_status tell_waveform(struct part *part, struct bytes *answer)
{
    char *folder = part->film_folder;
    part->film_folder = NULL;
    part_release(part);
    if (!folder)
        return TORUS_OK;
    char *bytes = NULL;
    size_t size = 0;
    torus_status status = folder_read(folder, FILM_FILE, &bytes, &size);
    if (status == TORUS_OK)
        bytes_add(answer, bytes, size);
    free(bytes);
    folder_remove(folder);
    free(folder);
    return status;
}

torus_status part_answer(struct part *part, const struct question *question, struct bytes *answer)
{
    bool has_node = span_has(part->border.own, question->node);
    part->next_cycle = NEVER;
    if (part->model)
        model_skip_to(part->model, question->cycle);
    switch (question->job) {
    case JOB_NEXT_TAKE:
        tell_next_take(part, question->cycle, answer);
        break;
    case JOB_AUDIT:
        tell_audit(part, answer);
        break;
    case JOB_REST:
        tell_rest(part, answer);
        break;
    case JOB_PINS:
        bytes_add(answer, pins_of(part),
                  (size_t)part->border.own.count * sizeof(struct output_pins));
        break;
    case JOB_BUFFERS:
        tell_buffers(part, answer);
        break;
    case JOB_HOTTEST:
        bytes_add(answer, hottest_of(part->model, part->border.own).links, sizeof(struct hottest));
        break;
    case JOB_WAITING:
        workload_list_waiting(part_workload(part), answer);
        break;
    case JOB_ACCOUNT:
        workload_write_account(part_workload(part), question->cycle, answer);
        break;
    case JOB_BENCH_ACCOUNT:
        workload_write_account(part->bench->hosts.workload, question->cycle, answer);
        break;
    case JOB_FINDING:
        tell_finding(part, answer);
        break;
    case JOB_FAILED_LINK:
        tell_failed_link(part, answer);
        break;
    case JOB_MISMATCH:
    case JOB_HISTORY:
        return has_node ? tell_text(part, question, answer) : TORUS_OK;
    case JOB_REWIND:
        return part_rewind(part, question->node);
    case JOB_FILM:
        return has_node ? film(part, question->node) : TORUS_OK;
    case JOB_WAVEFORM:
        return tell_waveform(part, answer);
    default:
        TRY(do_job(part, question));
        tell_state(part, answer);
    }
    return TORUS_OK;
}
