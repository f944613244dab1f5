#include "tests/deadlock/report.h"

#include <inttypes.h>

static struct label queue_label(const struct geometry *geometry, struct traveller traveller)
{
    struct label label;
    struct label node = node_label(geometry, traveller.node);
    if (traveller.source == INJECTION)
        snprintf(label.text, sizeof label.text, "%.15s host", node.text);
    else
        snprintf(label.text, sizeof label.text, "%.15s input %s VC %d", node.text,
                 port_name(traveller.source), traveller.vc);
    return label;
}

static void print_moves(const struct geometry *geometry, const struct move *moves, int count,
                        FILE *file)
{
    static const char *const services[SERVICES] = {"deterministic", "adaptive", "priority"};
    fprintf(file, "\n  %-22s %-22s needs  has  packet\n", "from", "to");
    for (const struct move *move = moves; move < moves + count; move++)
        fprintf(file, "  %-22s %-22s %5d %4d  for %s, %d chunks, hints %s, %s\n",
                queue_label(geometry, move->before).text,
                queue_label(geometry, move->step.after).text, move->step.needed, move->tokens,
                node_label(geometry, move->before.destination).text, move->before.chunks,
                hints_label(move->before.hints).text, services[move->before.service]);
}

void report_verdict(const struct problem *problem, const struct verdict *verdict, FILE *file)
{
    if (verdict->moves)
        fprintf(file, "DEADLOCK after %d moves", verdict->move_count);
    else
        fputs("No deadlock", file);
    fprintf(file, ": %" PRIu64 " states, in %" PRIu32 " part%s of up to %" PRIu32 " buffers\n",
            verdict->states, verdict->parts, verdict->parts == 1 ? "" : "s", verdict->buffers);
    if (!verdict->moves)
        return;
    print_moves(&problem->settings.network.geometry, verdict->moves, verdict->move_count, file);
    fputs("\nThen these heads can never take their escape ports:\n", file);
    print_moves(&problem->settings.network.geometry, verdict->waits, verdict->wait_count, file);
}
