/* The wait-for graph, which tells a deadlock from saturation.
 *
 * A buffer is deadlocked if every buffer that its head could move to is short of tokens and is
 * itself deadlocked. A saturated network has no such buffer, however slowly it moves. */
#ifndef TORUS_TB_CHECK_WAITS_H
#define TORUS_TB_CHECK_WAITS_H

#include <stdio.h>

#include "model/common/buffer_view.h"
#include "model/common/network_settings.h"
#include "tb/check/finding.h"
#include "torus/torus.h"

/* A VC of an input port. */
struct buffer {
    int node;
    int port;
    int vc;
};

struct held_buffer {
    struct buffer buffer;
    struct buffer_view view;
};

/* Starts as zeros but for its settings. */
struct waits {
    const struct network_settings *settings;
    struct held_buffer *buffers; /* those that hold a packet, by node, then VC, then port */
    size_t buffer_count;
    bool *deadlocked; /* for each of them */
    struct buffer *suspects;
    size_t count; /* of deadlocked buffers, which lead `suspects` */
};

size_t waits_node_bytes(const struct network_settings *settings);
void waits_release(struct waits *waits);

/* Sets `count`, which is 0 unless there is a deadlock. `buffers` are copied. */
torus_status waits_search(struct waits *waits, const struct held_buffer *buffers, size_t count);

/* After a search that found one: the ring of buffers at its heart,
 * and every deadlocked buffer as a Graphviz graph. */
struct finding waits_write_report(const struct waits *waits, int64_t packets_in_flight, FILE *text);
void waits_write_graph(const struct waits *waits, FILE *text);

/* The rest serves those two. */

struct move {
    struct buffer to;
    int tokens_needed;
};

enum { MAX_MOVES = DIMENSIONS * MAX_VCS };

/* Where the head of a buffer could go; the move by SPEC R4 comes first. */
int waits_moves(const struct waits *waits, struct buffer from, struct move moves[MAX_MOVES]);
struct buffer_view waits_view(const struct waits *waits, struct buffer buffer);

#endif
