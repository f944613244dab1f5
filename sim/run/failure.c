/* The reports of a mismatch, a violation and a deadlock: what happened, and what to do next. */
#include <inttypes.h>
#include <stdarg.h>

#include "model/settings/config.h"
#include "sim/run/sim.h"
#include "util/fail.h"

/* Long enough for the checkers to read the id of a packet that starts on a byte-wide link. On a
 * reliable link they need the whole frame. */
enum { VERDICT_CYCLES = 32 };

/* The results are kept now, since a report may run the RTL on. */
static torus_status begin_report(torus_sim *sim, torus_status status, FILE **text)
{
    TRY(sim_gather_results(sim, &sim->results));
    sim->status = status;
    *text = open_memstream(&sim->report, &sim->report_size);
    return *text ? TORUS_OK : out_of_memory();
}

static torus_status end_report(torus_sim *sim, FILE *text)
{
    fputc('\n', text);
    sim_list_evidence(sim, text);
    if (fclose(text) != 0)
        return out_of_memory();
    return failure(sim->status, "%s", sim->report);
}

static void write_title(const torus_sim *sim, FILE *text)
{
    const char *kind = sim->status == TORUS_MISMATCH    ? "MISMATCH"
                       : sim->status == TORUS_VIOLATION ? "VIOLATION"
                                                        : "DEADLOCK";
    fprintf(text, "%s at cycle %" PRId64, kind, sim->finding.cycle);
    if (sim->finding.node != NO_NODE || sim->of_one_router.is_set)
        fprintf(text, ", node %s", place_label(sim_failed_place(sim)).text);
    fprintf(text, ", %s\n\n", sim->finding.signal.text);
}

/* A report that lacks a paragraph is better than none, so these two pass over trouble. */
static void write_history(const torus_sim *sim, int node, FILE *text)
{
    const char *history;
    if (parts_describe(sim->pool, REQUEST_HISTORY, sim->cycle, node, &(struct label){0},
                       &history) == TORUS_OK)
        fputs(history, text);
}

/* Lets the RTL run on alone, to see whether what it did breaks a rule. */
static void write_verdict(const torus_sim *sim, FILE *text)
{
    const struct hardware *hardware = &sim->settings.network.hardware;
    int limit = VERDICT_CYCLES + (hardware->reliable ? hardware_full_packet_cycles(hardware) : 0);
    struct summary summary = {0};
    for (int cycles = 0; cycles < limit && !summary.state.violated; cycles++)
        if (parts_ask(sim->pool, REQUEST_TICK, sim->cycle, &summary) != TORUS_OK)
            return;
    if (parts_ask(sim->pool, REQUEST_VIOLATION, sim->cycle, &summary) != TORUS_OK)
        return;
    const struct finding *found = &summary.first.finding;
    if (summary.first.is_found)
        fprintf(text, "The checkers side with the model. In cycle %" PRId64 ", at %s, %s:\n  %s\n",
                found->cycle, node_label(&sim->settings.network.geometry, found->node).text,
                found->signal.text, found->what);
    else
        fprintf(
            text,
            "The RTL is wrong by the specification, which fixes this pin. The checkers named no\n"
            "rule in the next %d cycles, but they judge only some rules, and harm can show late.\n"
            "Only if the edit is meant to change this, --check rules tests what must still hold.\n",
            limit);
}

static torus_status write_mismatch(torus_sim *sim, int node, FILE *text)
{
    const char *description;
    sim->finding = (struct finding){.cycle = sim->cycle - 1, .node = node};
    TRY(parts_describe(sim->pool, REQUEST_MISMATCH, sim->cycle, node, &sim->finding.signal,
                       &description));
    write_title(sim, text);
    fputs(description, text);
    if (!has_checkers(&sim->settings)) {
        fputs("No checker runs with --rtl-nodes. To learn whether the RTL breaks a rule, run a\n"
              "smaller network without it.\n",
              text);
        return TORUS_OK;
    }
    write_history(sim, node, text);
    fputc('\n', text);
    write_verdict(sim, text);
    return TORUS_OK;
}

torus_status sim_fail_mismatch(torus_sim *sim, int node)
{
    FILE *text;
    TRY(begin_report(sim, TORUS_MISMATCH, &text));
    if (write_mismatch(sim, node, text) != TORUS_OK)
        fprintf(text, "MISMATCH, and no more can be said: %s\n", torus_last_error());
    return end_report(sim, text);
}

torus_status sim_fail(torus_sim *sim, torus_status status, const struct finding *finding)
{
    sim->finding = *finding;
    FILE *text;
    TRY(begin_report(sim, status, &text));
    write_title(sim, text);
    fprintf(text, "  found     %s\n", finding->what);
    if (finding->packet.text[0])
        fprintf(text, "  packet    %s\n", finding->packet.text);
    if (finding->node != NO_NODE && has_checkers(&sim->settings)) {
        fputc('\n', text);
        write_history(sim, finding->node, text);
    }
    return end_report(sim, text);
}

torus_status sim_fail_now(torus_sim *sim, torus_status status, int node, const char *signal,
                          const char *format, ...)
{
    struct finding finding = {
        .cycle = sim->cycle - 1, .node = node, .signal = label_of("%s", signal)};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding.what, sizeof finding.what, format, arguments);
    va_end(arguments);
    return sim_fail(sim, status, &finding);
}

torus_status sim_fail_as_one_router(torus_sim *sim, const struct node_bench *bench,
                                    struct stimulus stimulus, torus_status status)
{
    sim->of_one_router.is_set = true;
    sim->of_one_router.stimulus = stimulus;
    sim->of_one_router.place = bfm_place(&bench->bfm);
    sim->finding = (struct finding){
        .cycle = bench->bfm.cycle, .node = NO_NODE, .signal = node_bench_failed_signal(bench)};
    FILE *text;
    TRY(begin_report(sim, status, &text));
    write_title(sim, text);
    node_bench_write_failure(bench, text);
    return end_report(sim, text);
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
    enum break_rule broken = sim->settings.network.break_rule;
    if (broken == BREAK_NONE) {
        fputs("\nLikely cause: a fault in the router. SPEC T1 to T3 allow no such ring.\n", text);
        return;
    }
    fprintf(text, "\nLikely cause: break_rule=%s ", causes[broken].name);
    const char *origin = config_origin(sim->config, "break_rule");
    if (origin)
        fprintf(text, "(%s) ", origin);
    fprintf(text, "%s.\n", causes[broken].effect);
}

torus_status sim_fail_deadlock(torus_sim *sim)
{
    FILE *text;
    TRY(begin_report(sim, TORUS_DEADLOCK, &text));
    sim->finding = waits_write_report(&sim->waits, workload_in_flight(sim->setup.totals), text);
    write_cause(sim, text);
    return end_report(sim, text);
}
