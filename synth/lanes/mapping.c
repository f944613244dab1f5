/* Cut enumeration and area flow, as a mapper to 3-input LUTs has them. Beside its cuts, each node
 * may be a sum of products, which is what a crossbar or a wide multiplexer is made of. */
#include "synth/lanes/mapping.h"

#include <sys/param.h>

#include "synth/lanes/memory.h"

enum { CUT_LEAVES = 3, TRUTH_ROWS = 1 << CUT_LEAVES, MAX_CUTS = 8, ROUNDS = 3 };

/* Loads and stores take the time, so those are the costs. */
enum { STORE_COST = 3, SUM_COST = STORE_COST + 2, LOAD_COST = 1 };

static const uint8_t truth_of_input[CUT_LEAVES] = {0xaa, 0xcc, 0xf0};

struct cut {
    uint32_t leaves[CUT_LEAVES]; /* nodes, in rising order */
    uint8_t size, truth;
    float flow;
};

struct choice {
    struct cut cuts[MAX_CUTS]; /* the best first */
    int cut_count;
    bool is_sum;
    bool is_inverted; /* in its slot */
    uint32_t fanout;  /* in the graph */
    float uses;       /* as far as they are known, in the cover */
    float flow;       /* its cost and its share of its inputs', for each use */
};

struct mapping {
    const struct aig *aig;
    struct choice *nodes;
};

static literal stored(const struct mapping *mapping, uint32_t node)
{
    return literal_of(node) + mapping->nodes[node].is_inverted;
}

static bool is_stored(const struct mapping *mapping, literal value)
{
    return stored(mapping, literal_node(value)) == value;
}

/* The table of the same function, if input n becomes input `places[n]` and is inverted by bit n of
 * `inversions`. */
static uint8_t move_inputs(uint8_t truth, int count, const int *places, unsigned inversions)
{
    unsigned moved = 0;
    for (unsigned row = 0; row < TRUTH_ROWS; row++) {
        unsigned old_row = inversions;
        for (int input = 0; input < count; input++)
            old_row ^= (row >> places[input] & 1) << input;
        moved |= (truth >> old_row & 1U) << row;
    }
    return (uint8_t)moved;
}

static bool add_leaf(struct cut *cut, uint32_t leaf)
{
    int at = 0;
    while (at < cut->size && cut->leaves[at] < leaf)
        at++;
    if (at < cut->size && cut->leaves[at] == leaf)
        return true;
    if (cut->size == CUT_LEAVES)
        return false;
    for (int after = cut->size++; after > at; after--)
        cut->leaves[after] = cut->leaves[after - 1];
    cut->leaves[at] = leaf;
    return true;
}

static uint8_t truth_within(const struct cut *part, const struct cut *whole, literal fanin)
{
    int places[CUT_LEAVES] = {0};
    for (int at = 0; at < part->size; at++)
        while (whole->leaves[places[at]] != part->leaves[at])
            places[at]++;
    return move_inputs(part->truth, part->size, places, 0) ^ (fanin & 1 ? UINT8_MAX : 0);
}

static void keep_cut(struct choice *choice, struct cut cut)
{
    for (int at = 0; at < choice->cut_count; at++)
        if (memcmp(choice->cuts[at].leaves, cut.leaves, sizeof cut.leaves) == 0)
            return;
    int at = MIN(choice->cut_count, MAX_CUTS - 1);
    if (at < choice->cut_count && choice->cuts[at].flow <= cut.flow)
        return;
    choice->cut_count = at + 1;
    for (; at > 0 && choice->cuts[at - 1].flow > cut.flow; at--)
        choice->cuts[at] = choice->cuts[at - 1];
    choice->cuts[at] = cut;
}

/* After a node's own cuts comes the one that is just the node. */
static struct cut cut_at(const struct mapping *mapping, literal fanin, int index)
{
    const struct choice *choice = &mapping->nodes[literal_node(fanin)];
    return index < choice->cut_count ? choice->cuts[index]
                                     : (struct cut){{literal_node(fanin)}, 1, truth_of_input[0], 0};
}

static void merge_cuts(struct mapping *mapping, uint32_t node, struct cut left, struct cut right)
{
    const literal *fanins = aig_fanins(mapping->aig, node);
    struct cut cut = left;
    for (int at = 0; at < right.size; at++)
        if (!add_leaf(&cut, right.leaves[at]))
            return;
    cut.truth = truth_within(&left, &cut, fanins[0]) & truth_within(&right, &cut, fanins[1]);
    cut.flow = STORE_COST;
    for (int at = 0; at < cut.size; at++)
        cut.flow += LOAD_COST + mapping->nodes[cut.leaves[at]].flow;
    keep_cut(&mapping->nodes[node], cut);
}

/* Such a gate can become a part of the one gate that it drives. */
static bool has_one_fanout(const struct mapping *mapping, literal value)
{
    return literal_node(value) >= mapping->aig->leaves &&
           mapping->nodes[literal_node(value)].fanout == 1;
}

/* The node is the AND of these. */
static int list_conjuncts(const struct mapping *mapping, uint32_t node, literal list[MAX_TERMS])
{
    int count = 2;
    memcpy(list, aig_fanins(mapping->aig, node), sizeof(struct and_node));
    for (int at = 0; at < count && count < MAX_TERMS; at++)
        while (count < MAX_TERMS && !(list[at] & 1) && has_one_fanout(mapping, list[at])) {
            const literal *fanins = aig_fanins(mapping->aig, literal_node(list[at]));
            list[at] = fanins[0];
            list[count++] = fanins[1];
        }
    return count;
}

/* Two factors of a term, of which a slot has at least the first as it is. */
static struct and_node factors_of(const struct mapping *mapping, literal term)
{
    if (!(term & 1) && has_one_fanout(mapping, term)) {
        const literal *fanins = aig_fanins(mapping->aig, literal_node(term));
        for (int first = 0; first < 2; first++)
            if (is_stored(mapping, fanins[first]))
                return (struct and_node){{fanins[first], fanins[!first]}};
    }
    return (struct and_node){{literal_of(SLOT_ONE), term}};
}

/* By De Morgan's law, the node's inverse is the sum of its conjuncts' inverses. */
static struct match match_sum(const struct mapping *mapping, literal value)
{
    literal conjuncts[MAX_TERMS];
    int count = list_conjuncts(mapping, literal_node(value), conjuncts);
    struct match match = {.function.is_inverted = !(value & 1)};
    for (int at = 0; at < count; at++) {
        struct and_node product = factors_of(mapping, conjuncts[at] ^ 1);
        int term = is_stored(mapping, product.fanins[1])
                       ? match.function.products++
                       : count - ++match.function.negated_products;
        match.inputs[2 * term] = product.fanins[0];
        match.inputs[2 * term + 1] = stored(mapping, literal_node(product.fanins[1]));
    }
    return match;
}

/* Of the orders of its inputs it takes the one with the lowest table, which makes for longer runs.
 */
static struct match match_cut(const struct mapping *mapping, struct cut cut, bool is_inverted)
{
    static const int orders[][CUT_LEAVES] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                             {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    unsigned inversions = 0;
    for (int at = 0; at < cut.size; at++)
        inversions |= (unsigned)mapping->nodes[cut.leaves[at]].is_inverted << at;
    struct match best = {0};
    for (size_t order = 0; order < sizeof orders / sizeof *orders; order++) {
        struct match match = {.function.truth =
                                  move_inputs(cut.truth, cut.size, orders[order], inversions) ^
                                  (is_inverted ? UINT8_MAX : 0)};
        for (int at = 0; at < cut.size; at++)
            match.inputs[orders[order][at]] = stored(mapping, cut.leaves[at]);
        if (order == 0 || match.function.truth < best.function.truth)
            best = match;
    }
    return best;
}

struct match mapping_match(const struct mapping *mapping, literal value)
{
    return mapping->nodes[literal_node(value)].is_sum
               ? match_sum(mapping, value)
               : match_cut(mapping, cut_at(mapping, value, 0), value & 1);
}

static void choose(struct mapping *mapping, uint32_t node)
{
    struct choice *choice = &mapping->nodes[node];
    const literal *fanins = aig_fanins(mapping->aig, node);
    choice->cut_count = 0;
    for (int left = 0; left <= mapping->nodes[literal_node(fanins[0])].cut_count; left++)
        for (int right = 0; right <= mapping->nodes[literal_node(fanins[1])].cut_count; right++)
            merge_cuts(mapping, node, cut_at(mapping, fanins[0], left),
                       cut_at(mapping, fanins[1], right));

    struct match sum = match_sum(mapping, literal_of(node));
    float flow = SUM_COST;
    for (int at = 0; at < function_inputs(sum.function); at++)
        flow += LOAD_COST + mapping->nodes[literal_node(sum.inputs[at])].flow;
    choice->is_sum = flow < choice->cuts[0].flow;
    choice->flow = MIN(flow, choice->cuts[0].flow) / choice->uses;
}

/* Each round's cover improves the next one's estimate. */
static void count_uses(struct mapping *mapping, const literal *roots, uint32_t count)
{
    uint32_t *uses = NEW_ARRAY(uint32_t, aig_size(mapping->aig));
    for (uint32_t at = 0; at < count; at++)
        uses[literal_node(roots[at])]++;
    for (uint32_t node = aig_size(mapping->aig); node-- > mapping->aig->leaves;) {
        struct choice *choice = &mapping->nodes[node];
        choice->uses = MAX(1, (choice->uses + 2 * (float)uses[node]) / 3);
        if (uses[node] == 0)
            continue;
        struct match match = mapping_match(mapping, literal_of(node));
        for (int at = 0; at < function_inputs(match.function); at++)
            uses[literal_node(match.inputs[at])]++;
    }
    free(uses);
}

/* A slot holds the form of a node that most of its fanouts take. */
static void count_fanouts(struct mapping *mapping, const literal *roots, uint32_t count)
{
    uint32_t *takers = NEW_ARRAY(uint32_t, 2 * aig_size(mapping->aig));
    for (uint32_t at = 0; at < count; at++)
        takers[roots[at]]++;
    for (uint32_t node = aig_size(mapping->aig); node-- > mapping->aig->leaves;) {
        struct choice *choice = &mapping->nodes[node];
        choice->fanout = takers[literal_of(node)] + takers[literal_of(node) + 1];
        choice->is_inverted = 2 * takers[literal_of(node)] < choice->fanout;
        choice->uses = (float)choice->fanout;
        for (int at = 0; at < 2 && choice->fanout > 0; at++)
            takers[aig_fanins(mapping->aig, node)[at]]++;
    }
    free(takers);
}

struct mapping *mapping_new(const struct aig *aig, const literal *roots, uint32_t count)
{
    struct mapping *mapping = NEW_ARRAY(struct mapping, 1);
    *mapping = (struct mapping){aig, NEW_ARRAY(struct choice, aig_size(aig))};
    count_fanouts(mapping, roots, count);
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t node = aig->leaves; node < aig_size(aig); node++)
            if (mapping->nodes[node].fanout > 0)
                choose(mapping, node);
        count_uses(mapping, roots, count);
    }
    return mapping;
}

void mapping_free(struct mapping *mapping)
{
    free(mapping->nodes);
    free(mapping);
}
