/* A network in parts, which work side by side on threads and, under MPI, on all ranks. Each call
 * here goes to every part, and gives what they say together. A failure is that of the first part
 * that had one. `cycle` is always the next to be simulated. */
#ifndef TORUS_SIM_PARTS_PARTS_H
#define TORUS_SIM_PARTS_PARTS_H

#include "sim/observe/links.h"
#include "sim/parts/worker_pool.h"
#include "tb/check/waits.h"

struct part_state {
    struct packet_counts counts;
    int mismatch; /* the first node that has one, or NO_NODE */
    bool violated, asserted;
    int64_t last_life;
};

struct audit {
    int64_t packets; /* that the model holds */
    bool tokens_are_home;
};

struct part_rest {
    bool is_busy; /* a packet begins on a link's pins or, without pins, the model is not at rest */
    int node, port; /* the first that lacks tokens, if pins show it */
};

struct first_finding {
    bool is_found;
    struct finding finding;
};

enum request_kind {
    /* These give `state`. REQUEST_BUILD comes first. */
    REQUEST_BUILD,
    REQUEST_STATE,
    REQUEST_RUN,
    REQUEST_COMPARE, /* runs the model for one cycle, and compares its pins with the RTL's */
    REQUEST_TICK,    /* then ends that cycle on the bench */
    REQUEST_EXPECT_PROGRESS,
    REQUEST_EXPECT_REST, /* the checkers' test of a run that has ended */

    /* Each of these gives the member of its name. */
    REQUEST_NEXT_INJECTION, /* the cycle in which a host of an empty network next sends */
    REQUEST_AUDIT,
    REQUEST_REST,
    REQUEST_HOTTEST,

    /* These give `first`. */
    REQUEST_VIOLATION,   /* of the checkers, or of an RTL assertion */
    REQUEST_FAILED_LINK, /* in the model */

    /* The rest are made by the functions that follow parts_ask. */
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

torus_status parts_ask(struct worker_pool *pool, enum request_kind kind, int64_t cycle,
                       struct summary *summary);

/* Runs the model without pins. */
torus_status parts_run(struct worker_pool *pool, int64_t cycle, int64_t until);

/* The checkers' test of a run that goes on. It gives `state`. */
torus_status parts_expect_progress(struct worker_pool *pool, int64_t cycle,
                                   struct summary *summary);

/* For REQUEST_ACCOUNT the run's results, and for REQUEST_BENCH_ACCOUNT those seen at the pins. */
torus_status parts_results(struct worker_pool *pool, enum request_kind kind, int64_t cycle,
                           struct results *results);

/* These lists are valid until the next call: each node's pins, and each buffer that holds a packet.
 */
torus_status parts_pins(struct worker_pool *pool, int64_t cycle, const struct output_pins **pins);
torus_status parts_buffers(struct worker_pool *pool, int64_t cycle,
                           const struct held_buffer **buffers, size_t *count);

/* As workload_list_waiting. */
torus_status parts_waiting_recvs(struct worker_pool *pool, int64_t cycle, struct bytes *steps);

/* A paragraph of a report, valid until the next call: for REQUEST_MISMATCH on the node's mismatch,
 * with its `signal`, and for REQUEST_HISTORY on its latest packets. */
torus_status parts_describe(struct worker_pool *pool, enum request_kind kind, int64_t cycle,
                            int node, struct label *signal, const char **text);

/* Runs again from cycle 0, and writes the node's signals from `first` to `last` into a file. The
 * parts cannot go on afterwards. */
torus_status parts_save_waveform(struct worker_pool *pool, int node, int64_t first, int64_t last,
                                 const char *path);

#endif
