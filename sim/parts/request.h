/* The calls of parts.h as values, since a part may be on another thread or another machine. */
#ifndef TORUS_SIM_PARTS_REQUEST_H
#define TORUS_SIM_PARTS_REQUEST_H

#include "sim/parts/parts.h"

struct part_request {
    enum request_kind kind;
    int node;
    int64_t cycle;
    int64_t until; /* or, for REQUEST_EXPECT_PROGRESS, the last sign of life in any part */
};

static inline bool gives_state(enum request_kind kind)
{
    return kind <= REQUEST_EXPECT_REST;
}

struct reply {
    struct summary summary;
    struct bytes list; /* the parts' follow each other; after a failure, it is the report */
};

torus_status request_serve(struct part *part, const struct part_request *request,
                           struct reply *reply);

/* Adds the summary of a later part. */
void request_merge(enum request_kind kind, struct summary *sum, const struct summary *more);

/* `*reply` is valid until the next request. */
torus_status worker_pool_ask(struct worker_pool *pool, struct part_request request,
                             const struct reply **reply);

#endif
