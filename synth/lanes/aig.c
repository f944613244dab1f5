#include "synth/lanes/aig.h"

#include <sys/param.h>

#include "synth/cells.h"
#include "synth/lanes/memory.h"
#include "util/tools.h"

literal aig_add_leaf(struct aig *aig)
{
    NEW_ITEM(struct and_node, aig->nodes) = (struct and_node){0};
    return literal_of(aig->leaves++);
}

/* The place of the node with these fanins, or else a free one. */
static uint32_t *table_entry(const struct aig *aig, const literal fanins[2])
{
    for (uint64_t at = hash_bytes(fanins, sizeof(struct and_node), 0);; at++) {
        uint32_t *entry = &aig->table[at % aig->table_size];
        if (!*entry || memcmp(aig_fanins(aig, *entry), fanins, sizeof(struct and_node)) == 0)
            return entry;
    }
}

static void grow_table(struct aig *aig)
{
    free(aig->table);
    aig->table_size = 4 * aig_size(aig);
    aig->table = NEW_ARRAY(uint32_t, aig->table_size);
    for (uint32_t node = aig->leaves; node < aig_size(aig); node++)
        *table_entry(aig, aig_fanins(aig, node)) = node;
}

literal aig_and(struct aig *aig, literal left, literal right)
{
    struct and_node node = {{MIN(left, right), MAX(left, right)}};
    if (node.fanins[0] == LITERAL_FALSE || left == (right ^ 1))
        return LITERAL_FALSE;
    if (node.fanins[0] == LITERAL_TRUE || left == right)
        return node.fanins[1];
    if (2 * aig_size(aig) > aig->table_size)
        grow_table(aig);
    uint32_t *entry = table_entry(aig, node.fanins);
    if (!*entry) {
        *entry = aig_size(aig);
        NEW_ITEM(struct and_node, aig->nodes) = node;
    }
    return literal_of(*entry);
}

static literal multiplex(struct aig *aig, literal select, literal low, literal high)
{
    if (low == high)
        return low;
    if (low == LITERAL_TRUE)
        return aig_or(aig, select ^ 1, high);
    if (high == LITERAL_TRUE)
        return aig_or(aig, select, low);
    return aig_or(aig, aig_and(aig, select, high), aig_and(aig, select ^ 1, low));
}

/* Shannon's expansion. The last input is at the top, as a multiplexer's select is. */
literal aig_gate(struct aig *aig, uint64_t truth, const literal *inputs, int count)
{
    literal cofactors[1 << MAX_GATE_INPUTS] = {0};
    for (int at = 0; at < 1 << count; at++)
        cofactors[at] = truth >> at & 1;
    for (int input = 0; input < count; input++)
        for (int at = 0; at < 1 << (count - 1 - input); at++)
            cofactors[at] = multiplex(aig, inputs[input], cofactors[2 * at], cofactors[2 * at + 1]);
    return cofactors[0];
}

void aig_release(struct aig *aig)
{
    bytes_release(&aig->nodes);
    free(aig->table);
}
