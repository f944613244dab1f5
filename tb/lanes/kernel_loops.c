/* The build compiles this once for each kernel, and defines KERNEL and LANES. */
#include "tb/lanes/kernel.h"

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED_FOR _Pragma("GCC unroll 8") for

typedef uint64_t vector __attribute__((vector_size(LANES / 8), may_alias));
typedef uint8_t byte_vector __attribute__((vector_size(LANES / 8)));

INLINE vector *slot_at(uint64_t *slots, uint32_t operand)
{
    return (vector *)((char *)slots + (size_t)operand * (sizeof(vector) / OPERAND_SCALE));
}

/* In these three `truth` is a constant, so the compiler leaves only a few instructions. */
INLINE vector function_of_1(unsigned truth, vector a)
{
    return truth == 0 ? (vector){0} : truth == 1 ? ~a : truth == 2 ? a : ~(vector){0};
}

/* Shannon's expansion, with `low` and `high` the functions for 0 and for 1. */
INLINE vector choose(unsigned low_truth, unsigned high_truth, unsigned ones, vector low,
                     vector high, vector select)
{
    if (low_truth == high_truth)
        return low;
    if (low_truth == (high_truth ^ ones))
        return low ^ select;
    if (low_truth == 0)
        return high & select;
    if (high_truth == 0)
        return low & ~select;
    if (low_truth == ones)
        return high | ~select;
    if (high_truth == ones)
        return low | select;
    return low ^ ((low ^ high) & select);
}

INLINE vector function_of_2(unsigned truth, vector a, vector b)
{
    return choose(truth & 3, truth >> 2, 3, function_of_1(truth & 3, a),
                  function_of_1(truth >> 2, a), b);
}

INLINE vector function_of_3(unsigned truth, vector a, vector b, vector c)
{
    return choose(truth & 15, truth >> 4, 15, function_of_2(truth & 15, a, b),
                  function_of_2(truth >> 4, a, b), c);
}

INLINE const uint32_t *evaluate_tables(unsigned truth, uint32_t count, const uint32_t *operand,
                                       uint64_t *slots)
{
    for (const uint32_t *end = operand + 4 * (size_t)count; operand < end; operand += 4)
        *slot_at(slots, operand[3]) =
            function_of_3(truth, *slot_at(slots, operand[0]), *slot_at(slots, operand[1]),
                          *slot_at(slots, operand[2]));
    return operand;
}

static const uint32_t *evaluate_sums(struct run run, const uint32_t *operand, uint64_t *slots)
{
    vector inversion = (vector){0} - (uint64_t)run.function.is_inverted;
    for (uint32_t done = 0; done < run.count; done++) {
        vector sum = {0};
        for (int term = 0; term < run.function.products; term++, operand += 2)
            sum |= *slot_at(slots, operand[0]) & *slot_at(slots, operand[1]);
        for (int term = 0; term < run.function.negated_products; term++, operand += 2)
            sum |= *slot_at(slots, operand[0]) & ~*slot_at(slots, operand[1]);
        *slot_at(slots, *operand++) = sum ^ inversion;
    }
    return operand;
}

/* The bits of a one-hot multiplexer. `terms` is a constant, so its selects stay in registers. */
INLINE const uint32_t *select_bits(int terms, struct run run, const uint32_t *operand,
                                   uint64_t *slots)
{
    vector inversion = (vector){0} - (uint64_t)run.function.is_inverted;
    vector selects[MAX_SHARED_SELECTS];
    UNROLLED_FOR (int term = 0; term < terms; term++)
        selects[term] = *slot_at(slots, *operand++);
    for (uint32_t done = 0; done < run.count; done++) {
        vector sum = {0};
        UNROLLED_FOR (int term = 0; term < terms; term++)
            sum |= selects[term] & *slot_at(slots, *operand++);
        *slot_at(slots, *operand++) = sum ^ inversion;
    }
    return operand;
}

static const uint32_t *evaluate_multiplexer(struct run run, const uint32_t *operand,
                                            uint64_t *slots)
{
    switch (run.function.products) {
    case 1:
        return select_bits(1, run, operand, slots);
    case 2:
        return select_bits(2, run, operand, slots);
    case 3:
        return select_bits(3, run, operand, slots);
    default:
        return select_bits(MAX_SHARED_SELECTS, run, operand, slots);
    }
}

#define CASE(truth)                                                                                \
    case truth:                                                                                    \
        return evaluate_tables(truth, run.count, operand, slots);
#define CASES_4(first) CASE(first) CASE((first) + 1) CASE((first) + 2) CASE((first) + 3)
#define CASES_16(first)                                                                            \
    CASES_4(first) CASES_4((first) + 4) CASES_4((first) + 8) CASES_4((first) + 12)
#define CASES_64(first)                                                                            \
    CASES_16(first) CASES_16((first) + 16) CASES_16((first) + 32) CASES_16((first) + 48)

/* Gives the next run's operands. */
static const uint32_t *evaluate_run(struct run run, const uint32_t *operand, uint64_t *slots)
{
    switch (run.function.products + run.function.negated_products > 0 ? -1 : run.function.truth) {
        CASES_64(0)
        CASES_64(64)
        CASES_64(128)
        CASES_64(192)
    default:
        return (run.function.shares_selects ? evaluate_multiplexer : evaluate_sums)(run, operand,
                                                                                    slots);
    }
}

static void evaluate(const struct pass *pass, uint64_t *slots)
{
    const uint32_t *operand = (const uint32_t *)pass->operands.data;
    FOR_EACH (const struct run, run, pass->runs)
        operand = evaluate_run(*run, operand, slots);
}

/* Of the bits that are `distance` apart, the upper ones of `low` and the lower ones of `high`. */
INLINE void swap_bits(vector *low, vector *high, int distance)
{
    uint64_t lower = UINT64_MAX / ((UINT64_C(1) << distance) + 1);
    vector difference = (*low >> distance ^ *high) & lower;
    *high ^= difference;
    *low ^= difference << distance;
}

/* Transposes the 8x8 matrix of bits that each byte's place has in eight vectors. */
INLINE void transpose_bits(vector eight[8])
{
    UNROLLED_FOR (int distance = 4; distance > 0; distance /= 2)
        UNROLLED_FOR (int at = 0; at < 8; at++)
            if (!(at & distance))
                swap_bits(&eight[at], &eight[at + distance], distance);
}

/* One instruction interleaves bytes, but only within each 128 bits. */
#define PAIRS_2(at) (at), (at) + LANES / 8, (at) + 1, (at) + 1 + LANES / 8
#define PAIRS_128(at) PAIRS_2(at), PAIRS_2((at) + 2), PAIRS_2((at) + 4), PAIRS_2((at) + 6)
#define PAIRS_256(at) PAIRS_128(at), PAIRS_128((at) + 16)
#define PAIRS_512(at) PAIRS_256(at), PAIRS_256((at) + 32)
#define PAIRS_OF(lanes, at) PAIRS_##lanes(at)
#define PAIRS(lanes, at) PAIRS_OF(lanes, at)
#ifdef __clang__
#define INTERLEAVE(a, b, at) __builtin_shufflevector(a, b, PAIRS(LANES, at))
#else
#define INTERLEAVE(a, b, at) __builtin_shuffle(a, b, (byte_vector){PAIRS(LANES, at)})
#endif

/* Perfect shuffles of 8x16 bytes. Three bring the eight bytes of each place together in a word, and
 * four more undo that. */
INLINE void shuffle_bytes(vector eight[8], int shuffles)
{
    UNROLLED_FOR (int done = 0; done < shuffles; done++) {
        vector shuffled[8];
        UNROLLED_FOR (int at = 0; at < 4; at++) {
            byte_vector a = (byte_vector)eight[at];
            byte_vector b = (byte_vector)eight[at + 4];
            shuffled[2 * at] = (vector)INTERLEAVE(a, b, 0);
            shuffled[2 * at + 1] = (vector)INTERLEAVE(a, b, 8);
        }
        UNROLLED_FOR (int at = 0; at < 8; at++)
            eight[at] = shuffled[at];
    }
}

INLINE void shuffle_columns(const vector *from, vector *to, int shuffles)
{
    for (int column = 0; column < 8; column++) {
        vector eight[8];
        UNROLLED_FOR (int at = 0; at < 8; at++)
            eight[at] = from[8 * at + column];
        shuffle_bytes(eight, shuffles);
        UNROLLED_FOR (int at = 0; at < 8; at++)
            to[8 * at + column] = eight[at];
    }
}

static void to_words(const struct row *row, const uint64_t *slots, uint64_t *words)
{
    vector *all = (vector *)words;
    for (int first = 0; first < ROW_BITS; first += 8) {
        vector eight[8];
        UNROLLED_FOR (int at = 0; at < 8; at++)
            eight[at] = ((const vector *)slots)[row->slots[first + at]];
        transpose_bits(eight);
        UNROLLED_FOR (int at = 0; at < 8; at++)
            all[first + at] = eight[at];
    }
    shuffle_columns(all, all, 3);
}

INLINE void store_row(const struct row *row, const struct row *enables, const vector *halfway,
                      vector *slots)
{
    for (int first = 0; first < ROW_BITS; first += 8) {
        vector eight[8];
        UNROLLED_FOR (int at = 0; at < 8; at++)
            eight[at] = halfway[first + at];
        transpose_bits(eight);
        UNROLLED_FOR (int at = 0; at < 8; at++) {
            vector *slot = &slots[row->slots[first + at]];
            if (enables)
                *slot ^= (*slot ^ eight[at]) & slots[enables->slots[first + at]];
            else
                *slot = eight[at];
        }
    }
}

static void to_slots(const struct row *row, const struct row *enables, const uint64_t *words,
                     uint64_t *slots)
{
    vector halfway[ROW_BITS];
    shuffle_columns((const vector *)words, halfway, 4);
    store_row(row, enables, halfway, (vector *)slots);
}

const struct kernel KERNEL = {LANES, evaluate, to_words, to_slots};
