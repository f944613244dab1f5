/* Reads from a Liberty file what Yosys does not tell: each cell's area and function. */
#ifndef TORUS_SYNTH_LIBERTY_H
#define TORUS_SYNTH_LIBERTY_H

#include "cells.h"
#include "torus/torus.h"

/* In place: blanks comments and a byte-order mark, moves each { up to its ), and each \ to the end
 * of its line. */
void liberty_tidy(char *text);

/* Takes a tidy text; `path` is for messages. A file that is cut short, or lacks a kind of cell that
 * every design needs, is bad input. The caller frees library->types in any case. */
torus_status liberty_parse(const char *path, const char *text, struct library *library);

struct variable {
    const char *name;
    uint64_t truth;
};

/* The truth table of a function such as "!(A1 & A2) + B'". A name that is not among `variables`,
 * which end in a NULL name, counts as 0. */
uint64_t liberty_function(const char *function, const struct variable *variables);

#endif
