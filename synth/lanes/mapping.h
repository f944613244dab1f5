/* Covers a graph with the operations that a kernel has, at the least cost that it finds. */
#ifndef TORUS_SYNTH_LANES_MAPPING_H
#define TORUS_SYNTH_LANES_MAPPING_H

#include "synth/lanes/aig.h"
#include "tb/lanes/program.h"

enum { MAX_TERMS = 16 };

/* A slot holds a node or its inverse, so the inputs are literals. A leaf's is never inverted. */
struct match {
    struct function function;
    literal inputs[2 * MAX_TERMS];
};

struct mapping;

/* `roots` are the literals that are wanted. */
struct mapping *mapping_new(const struct aig *aig, const literal *roots, uint32_t count);
void mapping_free(struct mapping *mapping);

/* How to compute a root, or an input of another match. */
struct match mapping_match(const struct mapping *mapping, literal value);

#endif
