/* A netlist as a list of operations on slots. A slot is a vector with one bit, or lane, for each
 * router, so one operation evaluates a gate of all of them. docs/internals/lanes.md explains it. */
#ifndef TORUS_TB_LANES_PROGRAM_H
#define TORUS_TB_LANES_PROGRAM_H

#include "torus/torus.h"
#include "util/bytes.h"

/* What torus-netlist leaves. */
#define PROGRAM_FILE "program.bin"
#define NOTE_FILE "note.txt"

/* The inputs, the flip-flops and the RAMs' read registers follow these. Only a waveform has a use
 * for the clock. */
enum { SLOT_ZERO, SLOT_ONE, SLOT_UNUSED, SLOT_CLOCK, FIXED_SLOTS };

/* An operand is its slot times this, which lets a load scale it to any vector's size. */
enum { OPERAND_SCALE = 8 };

enum { MAX_SHARED_SELECTS = 4 };

/* A function of three inputs by its truth table or, if it has products, a sum of those. */
struct function {
    uint8_t truth; /* bit n is the output for the inputs n, the first of them lowest */
    uint8_t products, negated_products; /* the terms a & b, and then the terms a & ~b */
    bool is_inverted;                   /* the sum is */
    bool shares_selects; /* the first factors are the same in a run, and stand once, before it */
};

static inline int function_inputs(struct function function)
{
    int terms = function.products + function.negated_products;
    return terms > 0 ? 2 * terms : 3;
}

/* Operations of one function follow each other, so that few branches are mispredicted. The operands
 * of each are its inputs and then its output. */
struct run {
    struct function function;
    uint32_t count;
};

struct pass {
    struct bytes runs;     /* struct run */
    struct bytes operands; /* uint32_t */
};

/* Slots that are transposed together, to or from one word for each lane. */
enum { ROW_BITS = 64 };

struct row {
    uint32_t slots[ROW_BITS];
};

struct pin_row {
    struct row row;
    uint32_t offset; /* of its word in struct input_pins or struct output_pins */
};

struct ram_port {
    uint32_t enable;     /* a slot */
    uint32_t row, shift; /* where the address is in `address_rows` */
};

enum { RAM_READ, RAM_WRITE, RAM_PORTS };

/* A RAM keeps its words as words, in memory that each router has to itself. */
struct ram {
    struct ram_port ports[RAM_PORTS];
    uint32_t address_bits, first_address, depth;
    uint32_t offset, word_bytes;
};

/* Up to 64 bits of a RAM's word, from `byte` on, which are in `row` from `shift` on. */
struct ram_field {
    uint32_t ram, byte, bits;
    uint32_t row, shift;
};

struct ram_data {
    struct bytes rows;   /* struct row */
    struct bytes fields; /* struct ram_field, in the order of their rows */
};

struct initial_value {
    uint32_t slot, value;
};

struct assertion {
    uint32_t failed; /* a slot */
    uint32_t text;   /* an offset in `texts` */
};

/* What a waveform shows. */
struct signal_name {
    uint32_t name; /* an offset in `texts`; a dot ends a scope */
    uint32_t width;
};

/* Nothing but lists, so that a file is one list after the other. */
struct program {
    struct bytes sizes; /* one struct program_sizes */

    /* In the order in which a clock edge uses them. */
    struct bytes input_rows; /* struct pin_row */
    struct pass next_state;
    struct bytes rams;         /* struct ram */
    struct bytes address_rows; /* struct row */
    struct ram_data data[RAM_PORTS];
    struct bytes read_enables; /* struct row: for each slot of the read data's rows, its enable */
    struct pass outputs;
    struct bytes output_rows; /* struct pin_row */
    struct bytes assertions;  /* struct assertion */

    struct bytes initial_values; /* struct initial_value; all other state starts random */

    struct pass waveform;
    struct bytes signals;      /* struct signal_name, in the order of their names */
    struct bytes signal_slots; /* uint32_t, lowest bit first; SLOT_UNUSED for one that is gone */
    struct bytes texts;
};

struct program_sizes {
    uint32_t slots, waveform_slots;
    uint32_t state_slots; /* the first ones, which keep their values between edges */
    uint32_t ram_bytes;
    uint32_t any_failed; /* the slot that tells if an assertion has */
};

static inline const struct program_sizes *program_sizes(const struct program *program)
{
    return (const struct program_sizes *)program->sizes.data;
}

static inline const char *program_text(const struct program *program, uint32_t offset)
{
    return (const char *)program->texts.data + offset;
}

/* Release the program even if reading fails. */
torus_status program_read(const char *folder, struct program *program);
torus_status program_write(const char *folder, const struct program *program);
void program_release(struct program *program);

#endif
