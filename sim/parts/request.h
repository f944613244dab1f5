/* The calls of parts.h as values, since a part may be on another thread or another machine. */
#ifndef TORUS_SIM_PARTS_REQUEST_H
#define TORUS_SIM_PARTS_REQUEST_H

#include "sim/parts/parts.h"

enum request_kind {
    REQUEST_BUILD,
    REQUEST_STATE,
    REQUEST_RUN,
    REQUEST_COMPARE,
    REQUEST_TICK,
    REQUEST_EXPECT_PROGRESS,
    REQUEST_EXPECT_REST,
    REQUEST_NEXT_INJECTION,
    REQUEST_AUDIT,
    REQUEST_REST,
    REQUEST_HOTTEST,
    REQUEST_VIOLATION,
    REQUEST_FAILED_LINK,
    REQUEST_ACCOUNT,
    REQUEST_BENCH_ACCOUNT,
    REQUEST_PINS,
    REQUEST_BUFFERS,
    REQUEST_WAITING_RECVS,
    REQUEST_MISMATCH,
    REQUEST_HISTORY,
    REQUEST_REWIND,
    REQUEST_START_WAVEFORM,
    REQUEST_END_WAVEFORM,
    REQUEST_LEAVE /* for a rank that follows; no part gets this */
};

struct part_request {
    enum request_kind kind;
    int node;
    int64_t cycle;
    int64_t until; /* or, for REQUEST_EXPECT_PROGRESS, the last sign of life in any part */
};

/* What has a fixed size, and so holds no pointer. */
struct summary {
    torus_status status;
    union {
        struct part_state state;
        int64_t next_injection;
        struct audit audit;
        struct part_rest rest;
        struct hottest hottest;
        struct first_finding first;
        struct label signal;
    };
};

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
