/* Explains a deadlock by the ring of bubble buffers at its heart. */
#include <inttypes.h>

#include "tb/check/waits.h"
#include "util/bits.h"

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
    struct buffer buffer = waits->suspects[0];
    for (size_t steps = 0; steps < waits->count; steps++)
        buffer = escape_move(waits, buffer).to;

    struct ring ring = {.first = buffer};
    int start = buffer.node;
    do {
        struct buffer_view view = waits_view(waits, buffer);
        ring.buffers++;
        ring.packets += view.packets;
        ring.free_tokens += view.free_tokens;
        ring.since = later(ring.since, view.last_arrival);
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
    if (waits->count > (size_t)ring.buffers)
        fprintf(text, "%zu other buffers are deadlocked too, behind this ring or in others.\n",
                waits->count - (size_t)ring.buffers);

    struct label signal =
        label_of("trace_tokens_o[%s VC %d]", port_name(ring.first.port ^ 1), ring.first.vc);
    return (struct finding){.cycle = ring.since, .node = ring.first.node, .signal = signal};
}

static struct phrase vertex_name(const struct waits *waits, struct buffer buffer)
{
    return phrase_of("%s\\nring %s, VC %d",
                     node_label(&waits->settings->geometry, buffer.node).text,
                     port_name(buffer.port ^ 1), buffer.vc);
}

static void write_edge(const struct waits *waits, struct buffer from, struct buffer to, FILE *text)
{
    fprintf(text, "  \"%s\" -> \"%s\"", vertex_name(waits, from).text, vertex_name(waits, to).text);
}

static void draw_ring(const struct waits *waits, const struct ring *ring, FILE *text)
{
    fputs("  node [shape=box, style=\"bold,filled\", fillcolor=gold];\n"
          "  edge [penwidth=3, len=3];\n",
          text);
    struct buffer buffer = ring->first;
    for (int drawn = 0; drawn < ring->buffers; drawn++) {
        struct move move = escape_move(waits, buffer);
        write_edge(waits, buffer, move.to, text);
        fprintf(text, " [label=\"packet %" PRIu64 "\\nneeds %d tokens,\\nfinds %d\"];\n",
                waits_view(waits, buffer).head_id, move.tokens_needed,
                waits_view(waits, move.to).free_tokens);
        buffer = move.to;
    }
}

/* In a strict graph, the ring's edges keep their looks when they come up again among the rest. */
void waits_write_graph(const struct waits *waits, FILE *text)
{
    fputs("strict digraph waits {\n"
          "  layout=neato; overlap=false;\n"
          "  label=\"Deadlocked buffers; the report's ring is bold. An arrow is a head's wait for "
          "tokens:\\nsolid on the escape VC or another bubble VC, dashed on a dynamic VC.\";\n",
          text);
    struct ring ring = find_ring(waits);
    draw_ring(waits, &ring, text);
    fputs("  node [style=solid, color=gray50, fontcolor=gray30];\n"
          "  edge [penwidth=1, len=2, color=gray60];\n",
          text);
    for (size_t at = 0; at < waits->count; at++) {
        struct buffer buffer = waits->suspects[at];
        struct move moves[MAX_MOVES];
        int count = waits_moves(waits, buffer, moves);
        for (int move = 0; move < count; move++) {
            write_edge(waits, buffer, moves[move].to, text);
            fputs(move > 0 ? " [style=dashed];\n" : ";\n", text);
        }
    }
    fputs("}\n", text);
}
