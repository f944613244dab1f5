/* Logic as an and-inverter graph, in which no two nodes have the same fanins. */
#ifndef TORUS_SYNTH_LANES_AIG_H
#define TORUS_SYNTH_LANES_AIG_H

#include "util/bytes.h"

/* Twice the number of a node, plus 1 for its inverse. */
typedef uint32_t literal;

enum { LITERAL_FALSE, LITERAL_TRUE };

static inline literal literal_of(uint32_t node)
{
    return 2 * node;
}

static inline uint32_t literal_node(literal value)
{
    return value / 2;
}

struct and_node {
    literal fanins[2];
};

/* The first nodes are the leaves, which have no fanins. Node 0 is false. Each of the others comes
 * after its fanins. */
struct aig {
    struct bytes nodes; /* struct and_node */
    uint32_t leaves;
    uint32_t *table; /* of nodes, hashed by their fanins */
    uint32_t table_size;
};

/* All leaves are added before the first gate. */
literal aig_add_leaf(struct aig *aig);
literal aig_and(struct aig *aig, literal left, literal right);

/* Bit n of `truth` is the output for the inputs n, the first of them lowest. */
literal aig_gate(struct aig *aig, uint64_t truth, const literal *inputs, int count);
void aig_release(struct aig *aig);

static inline literal aig_or(struct aig *aig, literal left, literal right)
{
    return aig_and(aig, left ^ 1, right ^ 1) ^ 1;
}

static inline uint32_t aig_size(const struct aig *aig)
{
    return ITEM_COUNT(struct and_node, aig->nodes);
}

static inline const literal *aig_fanins(const struct aig *aig, uint32_t node)
{
    return ITEMS(const struct and_node, aig->nodes)[node].fanins;
}

#endif
