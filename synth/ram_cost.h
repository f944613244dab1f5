/* The area and timing of one RAM, in each of the ways to build it. */
#ifndef TORUS_SYNTH_RAM_COST_H
#define TORUS_SYNTH_RAM_COST_H

#include "synth/macros.h"

struct ram_shape {
    int depth, width;
};

struct ram_cost {
    double area;
    struct ram_timing timing;
};

/* These two scale with the library's NAND gate. docs/guide/synthesis.md has their calibration. */
struct ram_cost ram_of_flip_flops(struct ram_shape shape, const struct library *library);
struct ram_cost ram_estimate(struct ram_shape shape, const struct library *library);

/* The tiling of least area, with its multiplexers. `uses` has a zero for each macro, and gets how
 * many of it there are. There is at least one macro. */
torus_status ram_of_macros(struct ram_shape shape, const struct library *library,
                           const struct macros *macros, struct ram_cost *cost, int *uses);

#endif
