/* The linker puts this in the place of Yosys, OpenSTA, Verilator and make. */
#ifndef TORUS_TESTS_FUZZ_MOCK_TOOLS_H
#define TORUS_TESTS_FUZZ_MOCK_TOOLS_H

#include "synth/flow.h"
#include "tests/fuzz/harness.h"

/* A file that a program writes into its folder whenever it is run. */
struct mock_output {
    const char *program;
    const char *file;
    const char *text;
    int exit_status; /* that of the program's last output counts */
};

/* Ends with an entry that has no program. */
extern const struct mock_output *mock_outputs;

#define SEED_LIBERTY SEEDS_FOLDER "/liberty/cells.lib"

#endif
