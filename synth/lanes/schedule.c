#include "synth/lanes/schedule.h"

#include <sys/param.h>

#include "synth/lanes/mapping.h"
#include "synth/lanes/memory.h"

/* Operations are gathered into runs among this many neighbours, which keeps the search short. A
 * smaller window has fewer values live at once, but that gains less than its short runs cost. */
enum { WINDOW = 50000 };

/* A value with this many uses is taken for the select of a wide multiplexer. */
enum { SELECT_USES = 32 };

enum mark { UNSEEN, OPEN, PLACED };

/* A leaf, or the result of an operation. Values are known by their numbers, and the leaves are the
 * first. */
struct value {
    struct function function;
    uint32_t first_input; /* in `inputs` */
    uint32_t flip_flop;   /* the leaf that it overwrites, or 0 */
    struct bytes readers; /* of a leaf: uint32_t */
    uint32_t uses;        /* that are still to come */
    enum mark mark;
    uint32_t visited; /* of the values that it waits for */
    uint32_t run;     /* for a leaf, the last that reads it */
    uint32_t slot;
};

struct scheduler {
    const struct aig *aig;
    struct mapping *mapping;
    struct bytes values; /* struct value */
    struct bytes inputs; /* uint32_t: literals at first, and then values */
    uint32_t *value_of;  /* by literal; 0 until there is one */
    struct bytes order;  /* uint32_t: the operations */
    struct bytes firsts; /* uint32_t: the first operation of each run */
};

static struct value *value_at(const struct scheduler *scheduler, uint32_t number)
{
    return ITEMS(struct value, scheduler->values) + number;
}

static uint32_t *inputs_of(const struct scheduler *scheduler, const struct value *value)
{
    return ITEMS(uint32_t, scheduler->inputs) + value->first_input;
}

static uint32_t add_operation(struct scheduler *scheduler, struct match match, uint32_t flip_flop)
{
    NEW_ITEM(struct value, scheduler->values) =
        (struct value){.function = match.function,
                       .first_input = ITEM_COUNT(uint32_t, scheduler->inputs),
                       .flip_flop = flip_flop};
    for (int at = 0; at < function_inputs(match.function); at++)
        NEW_ITEM(uint32_t, scheduler->inputs) = match.inputs[at];
    return ITEM_COUNT(struct value, scheduler->values) - 1;
}

/* A leaf below `first_copied` needs no operation. */
static uint32_t value_for(struct scheduler *scheduler, literal wanted, uint32_t first_copied)
{
    if (wanted < literal_of(first_copied) && !(wanted & 1))
        return literal_node(wanted);
    if (!scheduler->value_of[wanted])
        scheduler->value_of[wanted] =
            add_operation(scheduler, mapping_match(scheduler->mapping, wanted), 0);
    return scheduler->value_of[wanted];
}

/* A flip-flop has an operation to itself, which no other reads. */
static void add_operations(struct scheduler *scheduler, const struct goals *goals,
                           uint32_t *results)
{
    uint32_t leaves = scheduler->aig->leaves;
    for (uint32_t leaf = 0; leaf < leaves; leaf++)
        NEW_ITEM(struct value, scheduler->values) = (struct value){.mark = PLACED, .slot = leaf};
    for (uint32_t at = 0; at < ITEM_COUNT(literal, goals->values); at++) {
        literal wanted = ITEMS(literal, goals->values)[at];
        results[at] = at < goals->flip_flops
                          ? add_operation(scheduler, mapping_match(scheduler->mapping, wanted),
                                          goals->first_flip_flop + at)
                          : value_for(scheduler, wanted, goals->first_changing);
        value_at(scheduler, results[at])->uses += at >= goals->flip_flops;
    }
    for (uint32_t number = leaves; number < ITEM_COUNT(struct value, scheduler->values); number++)
        for (int at = 0; at < function_inputs(value_at(scheduler, number)->function); at++) {
            literal wanted = inputs_of(scheduler, value_at(scheduler, number))[at];
            uint32_t input = value_for(scheduler, wanted, leaves);
            inputs_of(scheduler, value_at(scheduler, number))[at] = input;
            value_at(scheduler, input)->uses++;
            if (input < leaves)
                NEW_ITEM(uint32_t, value_at(scheduler, input)->readers) = number;
        }
}

/* Flip-flops that read each other cannot both be written last. One gets its value by a copy, after
 * all else. */
static void copy_later(struct scheduler *scheduler, uint32_t number)
{
    struct value *value = value_at(scheduler, number);
    uint32_t flip_flop = value->flip_flop;
    value->flip_flop = 0;
    value->uses++;
    add_operation(scheduler, (struct match){.function.truth = 0xaa, .inputs = {number}}, flip_flop);
}

/* An operation waits for those that read what it overwrites, and for its inputs. Gives 0 if it
 * waits for nothing more. */
static uint32_t next_awaited(struct scheduler *scheduler, uint32_t number)
{
    for (;;) {
        struct value *value = value_at(scheduler, number);
        const struct bytes *readers = &value_at(scheduler, value->flip_flop)->readers;
        uint32_t reader_count = value->flip_flop ? ITEM_COUNT(uint32_t, *readers) : 0;
        uint32_t at = value->visited++;
        if (at >= reader_count + (uint32_t)function_inputs(value->function))
            return 0;
        uint32_t awaited = at < reader_count ? ITEMS(uint32_t, *readers)[at]
                                             : inputs_of(scheduler, value)[at - reader_count];
        if (value_at(scheduler, awaited)->mark == UNSEEN)
            return awaited;
        if (value_at(scheduler, awaited)->mark == OPEN && awaited != number) {
            value->visited = 0;
            copy_later(scheduler, number);
        }
    }
}

/* Depth first, so that a value is used soon after it is made. */
static void put_in_order(struct scheduler *scheduler)
{
    uint32_t *stack = NEW_ARRAY(uint32_t, ITEM_COUNT(struct value, scheduler->values));
    for (uint32_t root = 0; root < ITEM_COUNT(struct value, scheduler->values); root++) {
        size_t depth = 0;
        if (value_at(scheduler, root)->mark == UNSEEN)
            stack[depth++] = root;
        while (depth > 0) {
            uint32_t top = stack[depth - 1];
            value_at(scheduler, top)->mark = OPEN;
            stack[depth] = next_awaited(scheduler, top);
            if (stack[depth]) {
                depth++;
                continue;
            }
            value_at(scheduler, top)->mark = PLACED;
            NEW_ITEM(uint32_t, scheduler->order) = top;
            depth--;
        }
    }
    free(stack);
}

/* Puts the factor with more uses first in each product. */
static void find_selects(const struct scheduler *scheduler, struct value *value)
{
    struct function *function = &value->function;
    function->shares_selects = function->products > 0 && function->products <= MAX_SHARED_SELECTS &&
                               function->negated_products == 0;
    for (int term = 0; term < function->products; term++) {
        uint32_t *factors = inputs_of(scheduler, value) + 2 * term;
        if (value_at(scheduler, factors[0])->uses < value_at(scheduler, factors[1])->uses)
            memcpy(factors, (uint32_t[]){factors[1], factors[0]}, 2 * sizeof *factors);
        function->shares_selects &= value_at(scheduler, factors[0])->uses >= SELECT_USES;
    }
}

static bool fits_run(const struct scheduler *scheduler, const struct value *value, uint32_t run)
{
    const struct value *first = value_at(scheduler, ITEMS(uint32_t, scheduler->firsts)[run]);
    if (memcmp(&first->function, &value->function, sizeof value->function) != 0)
        return false;
    for (int term = 0; value->function.shares_selects && term < value->function.products; term++)
        if (inputs_of(scheduler, first)[2 * term] != inputs_of(scheduler, value)[2 * term])
            return false;
    return true;
}

/* The first run of its function, from `earliest` on, that is not before what it waits for. */
static void join_run(struct scheduler *scheduler, uint32_t number, uint32_t earliest,
                     struct bytes *runs)
{
    struct value *value = value_at(scheduler, number);
    find_selects(scheduler, value);
    const uint32_t *inputs = inputs_of(scheduler, value);
    uint32_t leaves = scheduler->aig->leaves;
    uint32_t run = MAX(earliest, value->flip_flop ? value_at(scheduler, value->flip_flop)->run : 0);
    for (int at = 0; at < function_inputs(value->function); at++)
        if (inputs[at] >= leaves)
            run = MAX(run, value_at(scheduler, inputs[at])->run);
    while (run < ITEM_COUNT(struct run, *runs) && !fits_run(scheduler, value, run))
        run++;
    if (run == ITEM_COUNT(struct run, *runs)) {
        NEW_ITEM(struct run, *runs) = (struct run){.function = value->function};
        NEW_ITEM(uint32_t, scheduler->firsts) = number;
    }
    ITEMS(struct run, *runs)[run].count++;
    value->run = run;
    for (int at = 0; at < function_inputs(value->function); at++)
        if (inputs[at] < leaves)
            value_at(scheduler, inputs[at])->run = MAX(run, value_at(scheduler, inputs[at])->run);
}

static void gather_runs(struct scheduler *scheduler, struct bytes *runs)
{
    uint32_t *order = ITEMS(uint32_t, scheduler->order);
    uint32_t count = ITEM_COUNT(uint32_t, scheduler->order);
    for (uint32_t at = 0, earliest = 0; at < count; at++) {
        if (at % WINDOW == 0)
            earliest = ITEM_COUNT(struct run, *runs);
        join_run(scheduler, order[at], earliest, runs);
    }

    uint32_t *places = NEW_ARRAY(uint32_t, ITEM_COUNT(struct run, *runs));
    for (uint32_t run = 0; run < ITEM_COUNT(struct run, *runs); run++)
        places[run + 1] = places[run] + ITEMS(struct run, *runs)[run].count;
    uint32_t *sorted = NEW_ARRAY(uint32_t, count);
    for (uint32_t at = 0; at < count; at++)
        sorted[places[value_at(scheduler, order[at])->run]++] = order[at];
    for (uint32_t at = 0; at < count; at++)
        order[at] = sorted[at];
    free(sorted);
    free(places);
}

static void add_inputs(const struct scheduler *scheduler, uint32_t number, struct bytes *operands)
{
    const struct value *value = value_at(scheduler, number);
    int step = value->function.shares_selects ? 2 : 1;
    bool begins_run = number == ITEMS(uint32_t, scheduler->firsts)[value->run];
    for (int first = begins_run ? 0 : step - 1; first < step; first++)
        for (int at = first; at < function_inputs(value->function); at += step)
            NEW_ITEM(uint32_t, *operands) =
                value_at(scheduler, inputs_of(scheduler, value)[at])->slot * OPERAND_SCALE;
}

/* A result takes the slot that was freed last, which is likeliest to be in the cache. */
static uint32_t assign_slots(struct scheduler *scheduler, struct bytes *operands)
{
    uint32_t *free_slots = NEW_ARRAY(uint32_t, ITEM_COUNT(uint32_t, scheduler->order));
    size_t free_count = 0;
    uint32_t slots = scheduler->aig->leaves;
    FOR_EACH (const uint32_t, number, scheduler->order) {
        struct value *value = value_at(scheduler, *number);
        add_inputs(scheduler, *number, operands);
        for (int at = 0; at < function_inputs(value->function); at++) {
            struct value *input = value_at(scheduler, inputs_of(scheduler, value)[at]);
            if (--input->uses == 0 && input->slot >= scheduler->aig->leaves)
                free_slots[free_count++] = input->slot;
        }
        value->slot = value->flip_flop ? value->flip_flop
                      : free_count > 0 ? free_slots[--free_count]
                                       : slots++;
        NEW_ITEM(uint32_t, *operands) = value->slot * OPERAND_SCALE;
    }
    free(free_slots);
    return slots;
}

uint32_t *schedule(const struct aig *aig, const struct goals *goals, struct pass *pass,
                   uint32_t *slots)
{
    uint32_t count = ITEM_COUNT(literal, goals->values);
    uint32_t *results = NEW_ARRAY(uint32_t, count);
    struct scheduler scheduler = {.aig = aig,
                                  .mapping = mapping_new(aig, ITEMS(literal, goals->values), count),
                                  .value_of = NEW_ARRAY(uint32_t, 2 * aig_size(aig))};
    add_operations(&scheduler, goals, results);
    put_in_order(&scheduler);
    gather_runs(&scheduler, &pass->runs);
    uint32_t needed = assign_slots(&scheduler, &pass->operands);
    *slots = MAX(*slots, needed);
    for (uint32_t at = 0; at < count; at++)
        results[at] = value_at(&scheduler, results[at])->slot;

    FOR_EACH (struct value, value, scheduler.values)
        bytes_release(&value->readers);
    bytes_release(&scheduler.values);
    bytes_release(&scheduler.inputs);
    bytes_release(&scheduler.order);
    bytes_release(&scheduler.firsts);
    free(scheduler.value_of);
    mapping_free(scheduler.mapping);
    return results;
}
