/* What is behind a `struct model`. */
#ifndef TORUS_ROUTER_MODEL_PARTS_H
#define TORUS_ROUTER_MODEL_PARTS_H

#include "model/router/history.h"
#include "model/router/model.h"
#include "model/router/render.h"
#include "model/router/stream.h"

struct model {
    struct network network;
    struct arena arena;
    bool with_pins; /* without them the two parts below are empty */
    struct renderer renderer;
    struct history history;
};

#endif
