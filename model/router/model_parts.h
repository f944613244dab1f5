/* What is behind a `struct model`. */
#ifndef TORUS_ROUTER_MODEL_PARTS_H
#define TORUS_ROUTER_MODEL_PARTS_H

#include "history.h"
#include "model.h"
#include "render.h"
#include "stream.h"

struct model {
    struct network network;
    struct arena arena;
    bool with_pins; /* without them the two parts below are empty */
    struct renderer renderer;
    struct history history;
};

#endif
