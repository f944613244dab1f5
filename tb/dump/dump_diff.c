#include "tb/dump/dump_diff.h"

#include <inttypes.h>
#include <sys/param.h>

#include "tb/dump/readings.h"
#include "util/fail.h"
#include "util/json.h"
#include "util/utf8.h"

/* For a report that may be wrong because of the order within a time step. It begins a line. */
static struct phrase other_reading(const struct readings *readings)
{
    const struct replay *other = readings->other;
    if (!other && !readings->is_untried)
        return (struct phrase){""};
    struct phrase advice =
        other ? phrase_of("the dump %s: add --inputs-before-edge %s",
                          other->failed ? "gets further" : "passes",
                          input_groups_label(other->early_groups).text)
              : phrase_of("add --inputs-before-edge, or give a file and not a pipe.");
    return phrase_of(
        "\nSome inputs change in the same time step as clk_i, and were taken to change "
        "after the edge.\n"
        "If your bench sets them before it, %s",
        advice.text);
}

static torus_status refuse_unchecked(const struct readings *readings,
                                     const struct dumped_node *node)
{
    const struct replay *replay = readings->chosen;
    const char *cause = node->monitor.edges < 2 && !node->monitor.has_been_reset
                            ? "has no rising edge of clk_i; the dump must have both its levels"
                        : !node->monitor.has_been_reset
                            ? "has no reset: rst_i is never 1 at a rising edge of clk_i"
                            : "has no clock edge after its reset";
    return failure(TORUS_BAD_INPUT,
                   "%s: %s %s\n"
                   "  Nothing of it could be checked. The dump %s at %s, and has %d router%s.\n"
                   "  Dump from the start, with: initial $dumpvars(1, %s);%s%s",
                   replay->request->path, node->scope->path, cause,
                   replay->vcd.is_cut_off ? "is cut off" : "ends",
                   vcd_time_label(replay->vcd.timescale, replay->time).text, replay->node_count,
                   replay->node_count == 1 ? "" : "s", scope_in_verilog(node->scope->path),
                   replay->node_count > 1 ? "\n  To check only the others, name them with --scope."
                                          : "",
                   other_reading(readings).text);
}

struct totals {
    int64_t fewest_cycles, cycles, unchecked_cycles, packets;
};

static struct totals totals_of(const struct replay *replay)
{
    struct totals totals = {.fewest_cycles = INT64_MAX};
    for (int at = 0; at < replay->node_count; at++) {
        const struct monitor *monitor = &replay->nodes[at].monitor;
        totals.fewest_cycles = MIN(totals.fewest_cycles, monitor->cycles);
        totals.cycles = MAX(totals.cycles, monitor->cycles);
        totals.unchecked_cycles = MAX(totals.unchecked_cycles, monitor->unchecked_cycles);
        totals.packets += monitor->log.departures;
    }
    return totals;
}

static void write_failure(const struct replay *replay, FILE *text)
{
    const struct dumped_node *node = replay->failed;
    monitor_write_report(&node->monitor, node->scope->path,
                         vcd_time_label(replay->vcd.timescale, replay->time).text, text);
    if (!node->has_own_parameters)
        fputs("            The dump does not confirm these. If the router has others, give its\n"
              "            settings, such as the torus.ini of its export, to --config.\n",
              text);
}

/* A sender may pause for any time (SPEC I1), so this is no fault. */
static void write_abandoned_packet(const struct replay *replay, FILE *text)
{
    for (const struct dumped_node *node = replay->nodes; node < replay->nodes + replay->node_count;
         node++) {
        const struct passing_packet *passing =
            packet_log_abandoned(&node->monitor.log, node->monitor.cycle);
        if (!passing)
            continue;
        fprintf(text,
                "\nAt %s, injection FIFO %d has only %d bytes of a packet, and its sender has\n"
                "paused since cycle %" PRId64
                ". The router waits for all that the header announces.\n",
                node->scope->path, passing->packet.element, passing->bytes, passing->last_cycle);
        return;
    }
}

static void write_success(const struct replay *replay, FILE *text)
{
    enum { LISTED_NODES = 8 };
    struct totals totals = totals_of(replay);
    fprintf(text, "OK: %d node%s agreed with the model for ", replay->node_count,
            replay->node_count == 1 ? "" : "s");
    if (totals.fewest_cycles < totals.cycles)
        fprintf(text, "%" PRId64 " to ", totals.fewest_cycles);
    fprintf(text, "%" PRId64 " cycles, in which %" PRId64 " packets left a node.\n\n",
            totals.cycles, totals.packets);
    for (int at = 0; at < MIN(replay->node_count, LISTED_NODES); at++) {
        const struct dumped_node *node = &replay->nodes[at];
        bool has_trace = node->monitor.settings.sees_grants && node->monitor.settings.sees_tokens;
        fprintf(text, "  %s%s\n", node->scope->path, has_trace ? "" : ", without its trace pins");
    }
    if (replay->node_count > LISTED_NODES)
        fprintf(text, "  and %d more\n", replay->node_count - LISTED_NODES);
    if (totals.packets == 0)
        fputs("\nNo packet passed, so this says little of the router.\n", text);
    write_abandoned_packet(replay, text);
    if (totals.unchecked_cycles > 0)
        fprintf(text,
                "\nChecking begins with a reset, so %" PRId64 " cycles before one were left out.\n",
                totals.unchecked_cycles);
    if (replay->vcd.is_cut_off)
        fprintf(text, "\nThe dump is cut off at %s, and was checked that far.\n",
                vcd_time_label(replay->vcd.timescale, replay->time).text);
}

static void write_text(const struct readings *readings, FILE *text)
{
    const struct replay *replay = readings->chosen;
    (replay->failed ? write_failure : write_success)(replay, text);
    if (replay->has_gap)
        fprintf(text,
                "\nDumping was switched off at %s. From each such gap to the next reset, "
                "nothing was checked.\n",
                vcd_time_label(replay->vcd.timescale, replay->gap_time).text);
    if (replay->early_groups)
        fprintf(text,
                "\nThese inputs were taken to change before a clock edge in its time step: %s\n",
                input_groups_label(replay->early_groups).text);
    struct phrase other = other_reading(readings);
    if (other.text[0])
        fprintf(text, "%s\n", other.text);
}

static json_t *failure_json(const struct readings *readings)
{
    const struct replay *replay = readings->chosen;
    const struct dumped_node *node = replay->failed;
    AUTO_FREE char *report = NULL;
    size_t size;
    FILE *text = open_memstream(&report, &size);
    if (!text)
        return NULL;
    write_text(readings, text);
    fclose(text);
    return json_pack("{sI sn ss so sI so}", "cycle", (json_int_t)node->monitor.cycle, "node",
                     "signal", node->monitor.signal.text, "scope", text_to_json(node->scope->path),
                     "time", (json_int_t)replay->time, "report", text_to_json(report));
}

static torus_status write_json(const struct readings *readings, torus_status status, FILE *out)
{
    const struct replay *replay = readings->chosen;
    json_t *scopes = json_array();
    for (int at = 0; at < replay->node_count; at++)
        json_array_append_new(scopes, text_to_json(replay->nodes[at].scope->path));
    struct totals totals = totals_of(replay);
    const char *timescale = replay->vcd.timescale.text;
    json_auto_t *report = json_pack(
        "{ss si sI sI sI so sb ss? ss so}", "status",
        status == TORUS_OK         ? "ok"
        : status == TORUS_MISMATCH ? "mismatch"
                                   : "bench_fault",
        "nodes", replay->node_count, "cycles", (json_int_t)totals.cycles, "unchecked_cycles",
        (json_int_t)totals.unchecked_cycles, "packets", (json_int_t)totals.packets, "scopes",
        scopes, "complete", !replay->vcd.is_cut_off && !replay->has_gap, "timescale",
        *timescale ? timescale : NULL, "inputs_before_edge",
        input_groups_label(replay->early_groups).text, "failure",
        replay->failed ? failure_json(readings) : json_null());
    if (!report)
        return out_of_memory();
    write_results(report, out);
    return TORUS_OK;
}

static torus_status report(const struct readings *readings, bool json, FILE *out, bool *is_reported)
{
    const struct replay *replay = readings->chosen;
    if (!replay->failed && replay_unchecked_node(replay))
        return refuse_unchecked(readings, replay_unchecked_node(replay));
    torus_status status = !replay->failed                               ? TORUS_OK
                          : replay->failed->monitor.bench_fault.text[0] ? TORUS_BAD_INPUT
                                                                        : TORUS_MISMATCH;
    if (json)
        TRY(write_json(readings, status, out));
    else
        write_text(readings, out);
    *is_reported = true;
    return status;
}

torus_status dump_diff(const struct dump_request *request, bool json, FILE *out, bool *is_reported)
{
    struct readings readings;
    *is_reported = false;
    torus_status status = readings_try(request, &readings);
    if (status == TORUS_OK)
        status = report(&readings, json, out, is_reported);
    readings_release(&readings);
    return status;
}
