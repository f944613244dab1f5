/* What is behind a `struct model`. */
#ifndef TORUS_ROUTER_MODEL_PARTS_H
#define TORUS_ROUTER_MODEL_PARTS_H

#include "model/common/run_settings.h"
#include "model/router/history.h"
#include "model/router/model.h"
#include "model/router/stream.h"

/* render.c turns what the scheduler has decided into pins. It decides nothing, and owns all the
 * state that only pins need: bytes, counters and error flags. */
struct renderer {
    uint32_t *shown; /* the nodes that have pins, in order */
    size_t shown_count;
    struct output_pins *pins;
    struct node_display *displays;
    struct framer *framers; /* by node and port, on reliable links */
};

void renderer_lay_out(struct renderer *renderer, struct arena *arena, struct network *network);
void renderer_boot(struct renderer *renderer, const struct network *network,
                   const struct run_settings *run);

/* Call after every cycle from 0 on. */
void render(struct renderer *renderer, const struct network *network, int64_t cycle);

struct model {
    struct network network;
    struct arena arena;
    bool with_pins; /* without them the two parts below are empty */
    struct renderer renderer;
    struct history history;
};

#endif
