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

/* Moving on. parts_build comes first. parts_run runs the model without pins. parts_compare runs it
 * for one cycle and compares its pins with the RTL's; parts_tick then ends that cycle on the bench.
 */
torus_status parts_build(struct worker_pool *pool, struct part_state *state);
torus_status parts_run(struct worker_pool *pool, int64_t cycle, int64_t until,
                       struct part_state *state);
torus_status parts_compare(struct worker_pool *pool, int64_t cycle, struct part_state *state);
torus_status parts_tick(struct worker_pool *pool, int64_t cycle, struct part_state *state);

/* The checkers' tests of a run that goes on, and of one that has ended. */
torus_status parts_expect_progress(struct worker_pool *pool, int64_t cycle,
                                   struct part_state *state);
torus_status parts_expect_rest(struct worker_pool *pool, int64_t cycle, struct part_state *state);

/* The cycle in which a host of an empty network next sends. */
torus_status parts_next_injection(struct worker_pool *pool, int64_t cycle, int64_t *next);
torus_status parts_audit(struct worker_pool *pool, int64_t cycle, struct audit *audit);
torus_status parts_rest(struct worker_pool *pool, int64_t cycle, struct part_rest *rest);
torus_status parts_hottest(struct worker_pool *pool, int64_t cycle, struct hottest *hottest);

/* The earliest finding of the checkers or of an RTL assertion; and the model's first failed link.
 */
torus_status parts_violation(struct worker_pool *pool, int64_t cycle, struct first_finding *first);
torus_status parts_failed_link(struct worker_pool *pool, int64_t cycle,
                               struct first_finding *first);

/* The run's results; or those that the bench has seen at the pins. */
torus_status parts_results(struct worker_pool *pool, int64_t cycle, struct results *results);
torus_status parts_bench_results(struct worker_pool *pool, int64_t cycle, struct results *results);

/* These lists are valid until the next call: each node's pins, each buffer that holds a packet, and
 * the step of each recv that waits. */
torus_status parts_pins(struct worker_pool *pool, int64_t cycle, const struct output_pins **pins);
torus_status parts_buffers(struct worker_pool *pool, int64_t cycle,
                           const struct held_buffer **buffers, size_t *count);
torus_status parts_waiting_recvs(struct worker_pool *pool, int64_t cycle, uint32_t **steps,
                                 size_t *count);

/* Paragraphs of a report, valid likewise: on the mismatch at a node, and on its latest packets. */
torus_status parts_describe_mismatch(struct worker_pool *pool, int64_t cycle, int node,
                                     struct label *signal, const char **text);
torus_status parts_describe_history(struct worker_pool *pool, int64_t cycle, int node,
                                    const char **text);

/* Runs again from cycle 0, and writes the node's signals from `first` to `last` as an FST file. The
 * parts have no engines afterwards. */
torus_status parts_save_waveform(struct worker_pool *pool, int node, int64_t first, int64_t last,
                                 const char *path);

#endif
