/* Explains a deadlock by the ring of bubble buffers at its heart. */
#include <inttypes.h>

#include "waits.h"

enum { MAX_ROWS = 32 };

struct ring {
    struct buffer first;
    int buffers;
    int packets;
    int free_tokens;
    int64_t since;
};

static struct move escape_move(const struct waits *waits, struct buffer buffer)
{
    struct move moves[MAX_MOVES];
    waits_moves(waits, buffer, moves);
    return moves[0];
}

/* Each deadlocked head waits for a deadlocked buffer by SPEC R4, so these moves end in a circle.
 * Dimension order keeps that to one ring, in which all buffers have the same port and VC. */
static struct ring find_ring(const struct waits *waits)
{
    struct buffer buffer = waits_buffer(waits, waits->suspects[0]);
    for (size_t steps = 0; steps < waits->count; steps++)
        buffer = escape_move(waits, buffer).to;

    struct ring ring = {.first = buffer};
    int start = buffer.node;
    do {
        struct buffer_view view = waits_view(waits, buffer);
        ring.buffers++;
        ring.packets += view.packets;
        ring.free_tokens += view.free_tokens;
        if (view.last_arrival > ring.since)
            ring.since = view.last_arrival;
        if (buffer.node < ring.first.node)
            ring.first = buffer;
        buffer = escape_move(waits, buffer).to;
    } while (buffer.node != start);
    return ring;
}

static void write_title(const struct geometry *geometry, const struct ring *ring, FILE *text)
{
    fprintf(text, "DEADLOCK since cycle %" PRId64 ": ring %s at", ring->since,
            port_name(ring->first.port ^ 1));
    struct place place = geometry_place(geometry, ring->first.node);
    for (int dimension = 0; dimension < DIMENSIONS; dimension++)
        if (dimension != ring->first.port / 2)
            fprintf(text, " %c=%d", "xyz"[dimension], place.at[dimension]);
    fprintf(text, ", %s\n\n", vc_label(ring->first.vc).text);
}

static void write_table(const struct waits *waits, const struct ring *ring, FILE *text)
{
    const struct geometry *geometry = &waits->settings->geometry;
    fputs("Each packet below waits for the buffer on the next line; the last waits for\n"
          "the first. No refund is on its way to any of them.\n\n"
          "  buffer at      head packet   going to       needs   next buffer has\n",
          text);
    struct buffer buffer = ring->first;
    for (int row = 0; row < ring->buffers && row < MAX_ROWS; row++) {
        struct move move = escape_move(waits, buffer);
        fprintf(text, "  %-14s %-13" PRIu64 " %-14s %-7d %d\n",
                node_label(geometry, buffer.node).text, waits_view(waits, buffer).head_id,
                node_label(geometry, move.to.node).text, move.tokens_needed,
                waits_view(waits, move.to).free_tokens);
        buffer = move.to;
    }
    if (ring->buffers > MAX_ROWS)
        fprintf(text, "  and %d more\n", ring->buffers - MAX_ROWS);
}

struct finding waits_write_report(const struct waits *waits, int64_t packets_in_flight, FILE *text)
{
    struct ring ring = find_ring(waits);
    write_title(&waits->settings->geometry, &ring, text);
    write_table(waits, &ring, text);
    if (ring.free_tokens == 0)
        fputs("\nThe ring has no free token.", text);
    else
        fprintf(text, "\nThe ring has %d free token%s, but no 8 in one buffer.", ring.free_tokens,
                ring.free_tokens == 1 ? "" : "s");
    fprintf(text, " It holds %d packets;\n%" PRId64 " more are in the network.\n", ring.packets,
            packets_in_flight - ring.packets);

    struct finding finding = {.cycle = ring.since, .node = ring.first.node};
    snprintf(finding.signal.text, sizeof finding.signal.text, "trace_tokens_o[%s VC %d]",
             port_name(ring.first.port ^ 1), ring.first.vc);
    return finding;
}

static void write_vertex(const struct waits *waits, struct buffer buffer, FILE *text)
{
    fprintf(text, "\"%s\\ninput %s, VC %d\"",
            node_label(&waits->settings->geometry, buffer.node).text, port_name(buffer.port),
            buffer.vc);
}

void waits_write_graph(const struct waits *waits, FILE *text)
{
    fputs("digraph waits {\n"
          "  label=\"Deadlocked buffers. An arrow is a head's wait for tokens: solid on a bubble "
          "VC, dashed on a dynamic one.\";\n"
          "  node [shape=box];\n",
          text);
    for (size_t at = 0; at < waits->count; at++) {
        struct buffer buffer = waits_buffer(waits, waits->suspects[at]);
        struct move moves[MAX_MOVES];
        int count = waits_moves(waits, buffer, moves);
        for (int move = 0; move < count; move++) {
            fputs("  ", text);
            write_vertex(waits, buffer, text);
            fputs(" -> ", text);
            write_vertex(waits, moves[move].to, text);
            if (move > 0)
                fputs(" [style=dashed];\n", text);
            else
                fprintf(text, " [label=\" packet %" PRIu64 "\\n needs %d, has %d\"];\n",
                        waits_view(waits, buffer).head_id, moves[0].tokens_needed,
                        waits_view(waits, moves[0].to).free_tokens);
        }
    }
    fputs("}\n", text);
}
