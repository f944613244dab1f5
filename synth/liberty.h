/* A library of standard cells, from one Liberty file or several. */
#ifndef TORUS_SYNTH_LIBERTY_H
#define TORUS_SYNTH_LIBERTY_H

#include <stdio.h>

#include "synth/cells.h"
#include "synth/liberty_syntax.h"

/* Whether ordinary logic may be mapped to the cell. */
bool liberty_cell_is_usable(const struct statement *cell);

/* Reads what Yosys does not tell: each usable cell's area and function, and the speed of a gate.
 * Files that do not fit together, or lack a kind of cell that every design needs, are bad input.
 * The caller frees library->types in any case. */
torus_status liberty_read_cells(const struct liberty *files, int count, struct library *library);

/* The usable cells of all the files as one library, in the syntax that Yosys, ABC and OpenSTA all
 * read. The first file gives the library's attributes. */
void liberty_write_merged(const struct liberty *files, int count, FILE *out);

struct variable {
    const char *name;
    uint64_t truth;
};

/* The truth table of a function such as "!(A1 & A2) + B'". A name that is not among `variables`,
 * which end in a NULL name, counts as 0. */
uint64_t liberty_function(const char *function, const struct variable *variables);

#endif
