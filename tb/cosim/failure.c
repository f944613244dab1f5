/* The reports of a mismatch, a violation and a deadlock: what happened, and what to do next. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "config.h"
#include "fail.h"
#include "signals.h"
#include "sim.h"

/* Long enough for the checkers to read the id of a packet that starts on a byte-wide link. On a
 * reliable link they need the whole frame. */
enum { VERDICT_CYCLES = 32 };

struct draft {
    FILE *text;
    size_t size;
};

/* The results are kept now, since a report may run the RTL on. */
static bool begin_report(torus_sim *sim, torus_status status, struct draft *draft)
{
    sim->status = status;
    sim->results = workload_results(sim_workload(sim), sim->cycle);
    draft->text = open_memstream(&sim->report, &draft->size);
    return draft->text != NULL;
}

static torus_status end_report(torus_sim *sim, struct draft *draft)
{
    fputc('\n', draft->text);
    sim_list_evidence(sim, draft->text);
    if (fclose(draft->text) != 0)
        return out_of_memory();
    return failure(sim->status, "%s", sim->report);
}

static void write_title(const torus_sim *sim, const char *kind, FILE *text)
{
    fprintf(text, "%s at cycle %" PRId64, kind, sim->finding.cycle);
    if (sim->finding.node != NO_NODE)
        fprintf(text, ", node %s", node_label(&sim->settings.geometry, sim->finding.node).text);
    fprintf(text, ", %s\n\n", sim->finding.signal.text);
}

bool sim_assertion(const torus_sim *sim, struct finding *finding)
{
    const struct rtl_assertion *assertion =
        sim->bench->rtl ? rtl_network_assertion(sim->bench->rtl) : NULL;
    if (!assertion)
        return false;
    *finding = (struct finding){assertion->cycle, assertion->node, .signal = {"assertion"}};
    snprintf(finding->what, sizeof finding->what, "%s", assertion->text);
    return true;
}

static void write_packet(const torus_sim *sim, const char *role, struct model_packet packet,
                         FILE *text)
{
    if (packet.exists)
        fprintf(text, "  packet    %s%s\n",
                packet_text(&sim->settings.geometry, packet.id, &packet.header).text, role);
}

/* For any signal but a grant, whose packets come with their queues. */
static void write_nearest_packet(const torus_sim *sim, struct signal signal, FILE *text)
{
    int node = sim->finding.node;
    int element = signal.element;
    struct model_packet packet = {0};
    const char *role = "\n            the model's latest on this link";
    switch (signal.port) {
    case SIGNAL_TRACE_TOKENS:
        packet = model_link_packet(sim->model, node,
                                   element / hardware_vc_numbers(&sim->settings.hardware));
        break;
    case SIGNAL_LINK_START:
    case SIGNAL_LINK_VALID:
    case SIGNAL_LINK_DATA:
        packet = model_link_packet(sim->model, node, element);
        break;
    case SIGNAL_LINK_REFUND:
        packet = model_source_packet(sim->model, node, element);
        role = "\n            the model's latest out of this input";
        break;
    case SIGNAL_INJECT_READY:
        packet = model_source_packet(sim->model, node, PORTS + element);
        role = "\n            the model's latest out of this FIFO";
        break;
    case SIGNAL_RECEIVE_VALID:
    case SIGNAL_RECEIVE_LAST:
    case SIGNAL_RECEIVE_DATA:
        packet = model_reception_packet(sim->model, node, element);
        role = "\n            the model's latest at the head of this FIFO";
        break;
    default:
        break;
    }
    write_packet(sim, role, packet, text);
    if (packet.exists)
        fputc('\n', text);
}

/* What the model did with the queue that one side's grant names. */
static void explain_queue(const torus_sim *sim, int source, uint8_t grant, FILE *text)
{
    int node = sim->finding.node;
    int vc = pin_byte_vc(grant);
    if (source < PORTS)
        fprintf(text, "  queue     input %s, %s\n", port_name(source), vc_label(vc).text);
    else
        fprintf(text, "  queue     injection FIFO %d\n", source - PORTS);
    write_packet(sim, "", model_queue_packet(sim->model, node, source, vc), text);
    fputs("  model     ", text);
    model_explain(sim->model, node, source, vc, text);
    fputs("\n\n", text);
}

static void explain_grants(const torus_sim *sim, const struct output_pins *model,
                           const struct output_pins *rtl, FILE *text)
{
    for (int source = 0; source < MAX_SOURCES; source++) {
        uint8_t by_model = model->trace_grant[source];
        uint8_t by_rtl = rtl->trace_grant[source];
        if (by_model == by_rtl)
            continue;
        if (by_rtl)
            explain_queue(sim, source, by_rtl, text);
        if (by_model && !(by_rtl && pin_byte_vc(by_rtl) == pin_byte_vc(by_model)))
            explain_queue(sim, source, by_model, text);
    }
}

/* Lets the RTL run on alone, to see whether what it did breaks a rule. */
static void write_verdict(torus_sim *sim, FILE *text)
{
    struct bench *bench = sim->bench;
    const struct hardware *hardware = &sim->settings.hardware;
    int limit = VERDICT_CYCLES + (hardware->reliable ? hardware_full_packet_cycles(hardware) : 0);
    for (int cycles = 0; cycles < limit && !checkers_violation(bench->hosts.checkers); cycles++)
        if (bench_step(bench, rtl_network_pins(bench->rtl)) != TORUS_OK)
            return;
    struct finding assertion;
    const struct finding *found = checkers_violation(bench->hosts.checkers);
    if (!found && sim_assertion(sim, &assertion))
        found = &assertion;
    if (found)
        fprintf(text, "The checkers side with the model. In cycle %" PRId64 ", at %s, %s:\n  %s\n",
                found->cycle, node_label(&sim->settings.geometry, found->node).text,
                found->signal.text, found->what);
    else
        fprintf(text,
                "The checkers saw the RTL break no rule in the next %d cycles. If it differs on\n"
                "purpose, run it with --check rules.\n",
                limit);
}

torus_status sim_fail_mismatch(torus_sim *sim, int node, const struct output_pins *model,
                               const struct output_pins *rtl)
{
    const struct hardware *hardware = &sim->settings.hardware;
    struct signal signal = {SIGNAL_ERROR, 0};
    signals_first_difference(hardware, model, rtl, &signal);
    sim->finding = (struct finding){sim->cycle - 1, node, .signal = signal_label(hardware, signal)};

    struct draft draft;
    if (!begin_report(sim, TORUS_MISMATCH, &draft))
        return out_of_memory();
    write_title(sim, "MISMATCH", draft.text);
    signals_write_differences(hardware, "model", model, "RTL", rtl, draft.text);
    fputs("\nEvery pin of every node agreed until now, so both routers had the same inputs.\n\n",
          draft.text);
    explain_grants(sim, model, rtl, draft.text);
    write_nearest_packet(sim, signal, draft.text);
    checkers_write_history(sim->bench->hosts.checkers, node, draft.text);
    fputc('\n', draft.text);
    write_verdict(sim, draft.text);
    return end_report(sim, &draft);
}

torus_status sim_fail_violation(torus_sim *sim, const struct finding *finding)
{
    sim->finding = *finding;
    struct draft draft;
    if (!begin_report(sim, TORUS_VIOLATION, &draft))
        return out_of_memory();
    write_title(sim, "VIOLATION", draft.text);
    fprintf(draft.text, "  found     %s\n", finding->what);
    if (finding->packet.text[0])
        fprintf(draft.text, "  packet    %s\n", finding->packet.text);
    if (finding->node != NO_NODE && sim->bench) {
        fputc('\n', draft.text);
        checkers_write_history(sim->bench->hosts.checkers, finding->node, draft.text);
    }
    return end_report(sim, &draft);
}

static void write_cause(const torus_sim *sim, FILE *text)
{
    static const struct {
        const char *name;
        const char *effect;
    } causes[] = {
        [BREAK_NO_BUBBLE] = {"no-bubble", "lets entering packets fill a ring.\nAsking them for 16 "
                                          "tokens prevents this (SPEC T2)"},
        [BREAK_TRUE_SIZE] = {"true-size", "lets short packets split the bubble.\nCharging every "
                                          "escape packet in full prevents this (SPEC T3)"},
        [BREAK_FREE_ENTRY] = {"free-entry", "lets dynamic packets take the bubble.\nCounting a "
                                            "change of VC as entering prevents this (SPEC T2)"},
        [BREAK_FREE_TURN] = {"free-turn", "lets turning packets take the bubble.\nCounting a turn "
                                          "as entering prevents this (SPEC T2)"},
    };
    enum break_rule broken = sim->settings.break_rule;
    if (broken == BREAK_NONE) {
        fputs("\nLikely cause: a fault in the router. SPEC T1 to T3 allow no such ring.\n", text);
        return;
    }
    fprintf(text, "\nLikely cause: break_rule=%s ", causes[broken].name);
    if (sim->break_rule_origin)
        fprintf(text, "(%s) ", sim->break_rule_origin);
    fprintf(text, "%s.\n", causes[broken].effect);
}

torus_status sim_fail_deadlock(torus_sim *sim)
{
    struct draft draft;
    if (!begin_report(sim, TORUS_DEADLOCK, &draft))
        return out_of_memory();
    sim->finding =
        waits_write_report(&sim->waits, workload_in_flight(sim_workload(sim)), draft.text);
    write_cause(sim, draft.text);
    return end_report(sim, &draft);
}
