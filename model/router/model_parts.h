/* What is behind a `struct model`. */
#ifndef TORUS_ROUTER_MODEL_PARTS_H
#define TORUS_ROUTER_MODEL_PARTS_H

#include "model/common/run_settings.h"
#include "model/router/model.h"
#include "model/router/network.h"
#include "model/router/stream.h"

/* How far ahead of the node at hand memory is prefetched. */
enum { NODES_AHEAD = 4 };

/* render.c turns what the scheduler has decided into pins. It decides nothing, and owns all the
 * state that only pins need: bytes, counters and error flags. */
struct renderer {
    uint32_t *shown; /* the nodes that have pins, in order */
    size_t shown_count;
    struct output_pins *pins;
    struct node_display *displays;
    struct stream *receptions;
    struct framer *framers; /* by node and port, on reliable links */
};

void renderer_lay_out(struct renderer *renderer, struct arena *arena, struct network *network);
void renderer_boot(struct renderer *renderer, const struct network *network,
                   const struct run_settings *run);

/* Call after every cycle from 0 on. */
void render(struct renderer *renderer, const struct network *network, int64_t cycle);

/* history.c */
enum { HISTORY_CYCLES = 3 /* the stages of SPEC A1 */ };

struct snapshot {
    struct router router;       /* of its queues, only those that are occupied */
    uint16_t halted_vcs[PORTS]; /* by a bad packet (SPEC K9) */
    uint32_t node;
};

/* Only of the nodes that have something to explain. */
struct history {
    bool is_kept;
    struct snapshot *snapshots[HISTORY_CYCLES];
    size_t counts[HISTORY_CYCLES];
};

void history_lay_out(struct history *history, struct arena *arena, size_t nodes);

/* Call after every cycle from 0 on, with the nodes that may have to be explained. */
void history_record(struct history *history, const struct network *network, const uint32_t *nodes,
                    size_t count, int64_t cycle);

/* NULL if no queue of the node was occupied or halted in that cycle, which may be negative. */
const struct snapshot *history_at(const struct history *history, uint32_t node, int64_t cycle);

struct model {
    struct network network;
    struct arena arena;
    bool with_pins; /* without them the two parts below are empty */
    struct renderer renderer;
    struct history history;
};

#endif
