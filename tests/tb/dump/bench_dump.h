/* The pins of a good router under the bus functional model, and those as a VCD file. */
#ifndef TORUS_TESTS_TB_DUMP_BENCH_DUMP_H
#define TORUS_TESTS_TB_DUMP_BENCH_DUMP_H

#include "tb/dump/node_signals.h"
#include "tb/node/bfm.h"

enum { RUN_EDGES = 600 };

/* Sample n has the pins just before edge n, which is at the time 10n + 10. The first edge is a
 * reset, so without another one, sample n is of cycle n - 1. */
struct bench_run {
    struct hardware hardware;
    struct sample samples[RUN_EDGES];
};

enum { ORDERLY = ALL_FEATURES & ~(1 << FEATURE_RESETS | 1 << FEATURE_MISSING_BEATS) };

/* From words as for settings_of. Valid until the next call. */
struct bench_run *bench_run(const char *settings, uint64_t seed, unsigned features);

/* Makes every input X where the spec ignores it. The run must have no missing beats. */
void bench_run_blur(struct bench_run *run);

/* A signal's bits, the highest first. Valid until the next call. */
char *sample_digits(const struct hardware *hardware, const struct sample *sample, int signal);

/* The ways in which simulators differ. */
enum {
    SPLIT_INTO_BITS = 1,
    SPLIT_INTO_BYTES = 2,
    DROPS_LEADING_DIGITS = 4,
    HAS_WRAPPER = 8,         /* whose wires have the ports' names and identifiers */
    INPUTS_AFTER_EDGE = 16,  /* in its time step, and meant for the next */
    INPUTS_BEFORE_EDGE = 32, /* in its time step, and meant for it */
    GATED_CLOCK = 64,
    NO_TRACE_PINS = 128,
    NO_PARAMETERS = 256,
    CRLF = 512,
    UPPER_CASE = 1024,
    DUMP_STYLES = 11
};

/* The router is tb.u_node. */
void bench_dump(const char *path, const struct bench_run *run, unsigned style);

#endif
