/* A test bench around the nodes of a workload: hosts and checkers at their pins. The pins are those
 * of its own RTL or, where it has none, the model's. */
#ifndef TORUS_TB_BENCH_BENCH_H
#define TORUS_TB_BENCH_BENCH_H

#include "tb/bench/hosts.h"
#include "tb/engine/rtl_network.h"

struct bench {
    struct hosts hosts; /* with the bench's own workload and its checkers */
    struct rtl_network *rtl;
    int64_t cycle;
};

/* Beside the RTL's. */
size_t bench_node_bytes(const struct settings *settings);

/* Does the same work as `original`, from its start. `engine` is NULL for a bench without RTL.
 * Its RTL has yet to boot. Release the bench even if this fails. */
torus_status bench_init(struct bench *bench, const struct settings *settings,
                        const struct workload *original, const struct rtl_engine *engine);

/* For rtl_nodes: its hosts do as the model's, whose workload it borrows, and it has no checkers. */
torus_status bench_init_beside(struct bench *bench, const struct settings *settings,
                               struct workload *workload, const struct model *model,
                               const struct rtl_engine *engine);
void bench_release(struct bench *bench);

/* Answers and checks the present cycle, and goes on to the next. `pins` are its routers' or,
 * without RTL, its nodes'. */
torus_status bench_step(struct bench *bench, const struct output_pins *pins);

#endif
