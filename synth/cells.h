/* The types of cell that a netlist may have: a library's, Yosys's own, and an FPGA's. */
#ifndef TORUS_SYNTH_CELLS_H
#define TORUS_SYNTH_CELLS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_GATE_INPUTS = 6, MAX_GATE_OUTPUTS = 2, CELL_NAME_BYTES = 128, PIN_NAME_BYTES = 32 };

enum cell_kind {
    CELL_UNKNOWN,
    CELL_BLOCK, /* what it computes is not known here: a carry chain, a multiplier, a RAM */
    CELL_GATE,
    CELL_LUT, /* its truth table is its parameter INIT or LUT_INIT, over its inputs by name */
    CELL_FLIP_FLOP
};

/* Bit n of a truth table is the output for the inputs n, the first of them lowest. A flip-flop's
 * are over its state alone. These are the tables of the first three inputs. */
#define TRUTH_A UINT64_C(0xaaaaaaaaaaaaaaaa)
#define TRUTH_B UINT64_C(0xcccccccccccccccc)
#define TRUTH_C UINT64_C(0xf0f0f0f0f0f0f0f0)

/* Lists of pins end at the first empty name. */
struct cell_type {
    char name[CELL_NAME_BYTES];
    enum cell_kind kind;
    char inputs[MAX_GATE_INPUTS][PIN_NAME_BYTES];
    struct {
        char pin[PIN_NAME_BYTES];
        uint64_t truth;
    } outputs[MAX_GATE_OUTPUTS];
    double area; /* 0 if unknown */
    int luts;
    int block_rams; /* of 18 Kibit, or of 4 on an iCE40 */
};

/* With no types for a target that takes no library. */
struct library {
    struct cell_type *types; /* in the order of cell_type_order */
    size_t count;
    bool has_wire_load;
    double gate_delay_ns; /* of library_nand, when it drives four like itself */
    double gate_load_pf;  /* of one of its inputs */
};

int cell_type_order(const void *left, const void *right);

/* Gives a CELL_UNKNOWN of no area for a name that is not known. */
const struct cell_type *cell_type_find(const struct library *library, const char *name);

/* The smallest cell with just these inputs and this one output, or NULL. */
const struct cell_type *library_smallest(const struct library *library, int inputs, uint64_t truth);

static inline const struct cell_type *library_nand(const struct library *library)
{
    return library_smallest(library, 2, ~(TRUTH_A & TRUTH_B));
}

/* The smallest flip-flop, or NULL. One of unknown area comes last. */
const struct cell_type *library_flip_flop(const struct library *library);

int cell_type_inputs(const struct cell_type *type);

#endif
