/* The wait-for graph, which tells a deadlock from saturation.
 *
 * A buffer is deadlocked if every buffer that its head could move to is short of tokens and is
 * itself deadlocked. A saturated network has no such buffer, however slowly it moves. */
#ifndef TORUS_CHECK_WAITS_H
#define TORUS_CHECK_WAITS_H

#include <stdio.h>

#include "buffer_view.h"
#include "finding.h"
#include "settings.h"
#include "torus/torus.h"

struct buffer_source {
    struct buffer_view (*view)(const void *engine, int node, int port, int vc);
    const void *engine;
};

/* A VC of an input port. */
struct buffer {
    int node;
    int port;
    int vc;
};

struct waits {
    const struct settings *settings;
    struct buffer_source source;
    bool *deadlocked; /* for each buffer */
    size_t *suspects;
    size_t count; /* of deadlocked buffers, which lead `suspects` */
};

size_t waits_node_bytes(const struct settings *settings);
torus_status waits_init(struct waits *waits, const struct settings *settings,
                        struct buffer_source source);
void waits_release(struct waits *waits);

/* Whether there is a deadlock now. */
bool waits_search(struct waits *waits);

/* After a search that found one, and before the engine moves: the ring of buffers at its heart,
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
struct buffer waits_buffer(const struct waits *waits, size_t index);

#endif
