/* The mutants that have survived so far, and the benches that try to catch them. All are in one
 * netlist, in which a router takes its mutant's number from reg_data_i while it is reset. */
#ifndef TORUS_TESTS_MUTANTS_MUTANTS_H
#define TORUS_TESTS_MUTANTS_MUTANTS_H

#include "sim/run/sim.h"

enum { MAX_MUTANTS = 512 };

/* Added to the number, it makes a cycle take two ticks (wrapper.svh). */
enum { BOTH_EDGES = MAX_MUTANTS };

struct mutant {
    uint32_t number;
    bool is_caught;
};

struct mutants {
    const torus_sim *parent; /* has the settings and the netlist */
    int count;
    struct mutant live[MAX_MUTANTS];
};

static inline struct input_pins mutant_inputs(uint32_t number, struct input_pins inputs)
{
    if (inputs.rst)
        inputs.reg_data = number;
    return inputs;
}

/* Each bench gives all mutants the same stimulus, and marks those that it catches. It fails only if
 * it cannot run. */

/* alone.c: beside the reference router. Only the second can catch a mutant of a clock pin, and the
 * third runs until every counter has passed 2^17. */
torus_status run_alone(struct mutants *mutants, unsigned seed);
torus_status run_both_edges(struct mutants *mutants, unsigned seed);
torus_status run_counters(struct mutants *mutants, unsigned seed);

/* networks.c: a run of `torus cosim --seeds`; and what those do seldom or never, from the files
 * directed_1.ini on. */
torus_status run_network(struct mutants *mutants, unsigned seed);
torus_status run_directed(struct mutants *mutants, unsigned number);

#endif
