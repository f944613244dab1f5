/* The build compiles this once for each kernel, and defines KERNEL and LANES. */
#include "tb/lanes/kernel.h"

#define INLINE static inline __attribute__((always_inline))

typedef uint64_t vector __attribute__((vector_size(LANES / 8), may_alias));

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
        return evaluate_sums(run, operand, slots);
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
    vector up = *high << distance;
    vector down = *low >> distance;
    *low = up ^ ((up ^ *low) & lower);
    *high ^= (*high ^ down) & lower;
}

/* Transposes each 8x8 matrix of elements of `bits` bits. Once for bytes and once for bits, that
 * transposes 64x64 bits. */
INLINE void transpose_8(vector rows[8], int bits)
{
#pragma GCC unroll 3
    for (int step = 4; step > 0; step /= 2)
#pragma GCC unroll 8
        for (int at = 0; at < 8; at++)
            if (!(at & step))
                swap_bits(&rows[at], &rows[at + step], step * bits);
}

/* Takes `from[indices[n]]`, or `from[n]` if `indices` is NULL. */
INLINE void transpose_bytes(const vector *from, const uint32_t *indices, vector to[ROW_BITS])
{
    for (uint32_t first = 0; first < 8; first++) {
        vector rows[8];
#pragma GCC unroll 8
        for (uint32_t at = 0; at < 8; at++)
            rows[at] = from[indices ? indices[first + 8 * at] : first + 8 * at];
        transpose_8(rows, 8);
#pragma GCC unroll 8
        for (uint32_t at = 0; at < 8; at++)
            to[first + 8 * at] = rows[at];
    }
}

static void to_words(const struct row *row, const uint64_t *slots, uint64_t *words)
{
    vector *rows = (vector *)words;
    transpose_bytes((const vector *)slots, row->slots, rows);
    for (int first = 0; first < ROW_BITS; first += 8)
        transpose_8(rows + first, 1);
}

static void to_slots(const struct row *row, const struct row *enables, const uint64_t *words,
                     uint64_t *slots)
{
    vector *all = (vector *)slots;
    vector halfway[ROW_BITS];
    transpose_bytes((const vector *)words, NULL, halfway);
    for (int first = 0; first < ROW_BITS; first += 8) {
        vector rows[8];
        memcpy(rows, halfway + first, sizeof rows);
        transpose_8(rows, 1);
#pragma GCC unroll 8
        for (int at = 0; at < 8; at++) {
            vector *slot = &all[row->slots[first + at]];
            if (enables)
                *slot ^= (*slot ^ rows[at]) & all[enables->slots[first + at]];
            else
                *slot = rows[at];
        }
    }
}

const struct kernel KERNEL = {LANES, evaluate, to_words, to_slots};
