/* What is behind a `struct inside`. */
#ifndef TORUS_INSIDE_STATE_H
#define TORUS_INSIDE_STATE_H

#include "inside.h"
#include "path.h"
#include "throughput.h"
#include "timeline.h"

struct inside {
    const struct settings *settings;
    const struct model *model;
    const struct workload *workload;
    struct onlooker onlooker;
    struct witness witness;
    struct path path;
    struct throughput throughput;
    struct timeline timeline;
    struct new_file links, messages;
    struct new_file plotted_links; /* open from the start, so that a bad folder shows at once */
};

/* picture.c */
torus_status picture_prepare(struct inside *inside);
torus_status picture_draw(struct inside *inside, int64_t cycles);

#endif
