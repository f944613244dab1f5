/* Areas are in NAND2 gates, and times in gate delays. */
#include <math.h>

#include "synth/ram_cost.h"

/* Fitted to the open two-port macros of IHP and of OpenRAM. A column has its sense amplifier and
 * write driver. At these sizes the times vary far more between the two makers than with shape. */
static const double MACRO_AREA_PER_BIT = 1.8;
static const double MACRO_AREA_PER_COLUMN = 300;
static const double MACRO_ACCESS = 31;
static const double MACRO_SETUP = 2.5;

/* As Yosys maps torus_ram: each flip-flop has a multiplexer that holds it, and a share of the
 * multiplexer that reads. */
static const double LOGIC_PER_FLIP_FLOP = 4.8;
static const double FLIP_FLOP_ACCESS = 2;
static const double FLIP_FLOP_SETUP = 2;

static struct ram_timing in_gate_delays(const struct library *library, double access,
                                        double data_setup, double other_setup)
{
    struct ram_timing timing = {0};
    ram_timing_set_access(&timing, access * library->gate_delay_ns);
    for (int input = 0; input < RAM_INPUTS; input++) {
        table_fill(timing.setup[input],
                   (input == RAM_DATA ? data_setup : other_setup) * library->gate_delay_ns);
        timing.input_load_pf[input] = library->gate_load_pf;
    }
    return timing;
}

/* One more word holds the read data. Write data fan out to every word, four at a stage. An address
 * or an enable is decoded, and then reaches every bit. */
struct ram_cost ram_of_flip_flops(struct ram_shape shape, const struct library *library)
{
    double depth = shape.depth;
    double per_flip_flop =
        library_flip_flop(library)->area + LOGIC_PER_FLIP_FLOP * library_nand(library)->area;
    return (struct ram_cost){(depth + 1) * shape.width * per_flip_flop,
                             in_gate_delays(library, FLIP_FLOP_ACCESS,
                                            FLIP_FLOP_SETUP + log2(depth) / 2,
                                            FLIP_FLOP_SETUP + log2(depth * shape.width))};
}

struct ram_cost ram_estimate(struct ram_shape shape, const struct library *library)
{
    double gates = shape.width * (MACRO_AREA_PER_BIT * shape.depth + MACRO_AREA_PER_COLUMN);
    return (struct ram_cost){gates * library_nand(library)->area,
                             in_gate_delays(library, MACRO_ACCESS, MACRO_SETUP, MACRO_SETUP)};
}
