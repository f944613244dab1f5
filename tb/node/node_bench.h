/* One RTL router and the reference router in lockstep, under the bus functional model. It reaches
 * what no network of good routers does: resets, register writes and faulty neighbours. */
#ifndef TORUS_TB_NODE_NODE_BENCH_H
#define TORUS_TB_NODE_NODE_BENCH_H

#include "model/reference/reference.h"
#include "tb/engine/engine.h"
#include "tb/node/bfm.h"

/* The same three values give the same run. */
struct stimulus {
    uint64_t seed;
    unsigned features;
    int64_t cycles;
};

struct node_bench {
    const struct rtl_engine *engine;
    struct routers *rtl;
    struct reference_router *reference;
    struct bfm bfm;

    /* Of the latest clock edge, which began the cycle `bfm.cycle`. */
    struct input_pins inputs;
    struct output_pins rtl_pins, reference_pins;
    char assertion[400]; /* that fired, or empty */
};

/* Release the bench even if this fails. */
torus_status node_bench_init(struct node_bench *bench, const struct rtl_engine *engine,
                             const struct hardware *hardware, struct stimulus stimulus);
void node_bench_release(struct node_bench *bench);

/* Runs up to that cycle, or to the first failure: TORUS_MISMATCH if a pin differs, or
 * TORUS_VIOLATION if the RTL stops. */
torus_status node_bench_run(struct node_bench *bench, int64_t until);

/* After a failure: the pin that differs, or "assertion"; and the body of a report. */
struct label node_bench_failed_signal(const struct node_bench *bench);
void node_bench_write_failure(const struct node_bench *bench, FILE *text);

/* Repeats a run with an engine that has waveforms, and writes its cycles from `first` on. */
torus_status node_bench_save_waveform(const struct rtl_engine *engine,
                                      const struct hardware *hardware, struct stimulus stimulus,
                                      int64_t first, const char *path);

#endif
