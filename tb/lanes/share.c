/* A coroutine runs until its routers are to tick, or until it needs more lanes than are free. When
 * all have had their turn, the block ticks. */
#include <stdlib.h>
#include <ucontext.h>

#include "tb/lanes/block.h"
#include "tb/lanes/lanes.h"

enum { STACK_BYTES = 4 << 20 };

struct coroutine {
    struct rtl_engine engine;
    struct sharing *sharing;
    ucontext_t context;
    struct arena stack;
    bool has_ended;
    struct coroutine *next;
};

struct sharing {
    const struct lanes *lanes;
    lanes_work *work;
    void *work_context;
    ucontext_t scheduler;
    struct coroutine *coroutines;
    bool has_work;
    int waiting; /* coroutines, for free lanes */

    struct block block;
    int free_lanes[MAX_LANES];
    int free_count;
    struct input_pins inputs[MAX_LANES];
    struct output_pins outputs[MAX_LANES];
    const char *stops[MAX_LANES]; /* a coroutine that powers up routers changes the slots */
};

struct routers {
    struct coroutine *owner;
    struct routers *apart; /* if they are too many to share the block */
    int count;
    int lanes[MAX_LANES];
};

/* makecontext passes no pointer. */
static _Thread_local struct coroutine *starting;

static void yield(struct coroutine *coroutine)
{
    swapcontext(&coroutine->context, &coroutine->sharing->scheduler);
}

static int batch(const struct rtl_engine *engine)
{
    return ((const struct coroutine *)engine)->sharing->block.routers;
}

static void take_lanes(struct routers *routers, uint64_t seed)
{
    struct sharing *sharing = routers->owner->sharing;
    sharing->waiting++;
    while (sharing->free_count < routers->count)
        yield(routers->owner);
    sharing->waiting--;
    for (int at = 0; at < routers->count; at++)
        routers->lanes[at] = sharing->free_lanes[--sharing->free_count];
    block_power_up(&sharing->block, routers->lanes, routers->count, seed);
}

static struct routers *create(const struct rtl_engine *engine, int count, uint64_t seed)
{
    struct routers *routers = calloc(1, sizeof *routers);
    if (!routers)
        return NULL;
    routers->owner = (struct coroutine *)engine;
    if (count <= batch(engine)) {
        routers->count = count;
        take_lanes(routers, seed);
        return routers;
    }
    const struct rtl_engine *plain = &routers->owner->sharing->lanes->engine;
    routers->apart = plain->create(plain, count, seed);
    if (routers->apart)
        return routers;
    free(routers);
    return NULL;
}

static void destroy(struct routers *routers)
{
    if (!routers)
        return;
    struct sharing *sharing = routers->owner->sharing;
    sharing->lanes->engine.destroy(routers->apart);
    while (routers->count > 0) {
        int lane = routers->lanes[--routers->count];
        sharing->inputs[lane] = (struct input_pins){.rst = 1}; /* its RAMs then cost no time */
        sharing->free_lanes[sharing->free_count++] = lane;
    }
    free(routers);
}

static struct rtl_stop tick(struct routers *routers, int first, const struct input_pins *inputs,
                            struct output_pins *outputs)
{
    struct sharing *sharing = routers->owner->sharing;
    if (routers->apart)
        return sharing->lanes->engine.tick(routers->apart, first, inputs, outputs);
    for (int at = 0; at < routers->count; at++)
        sharing->inputs[routers->lanes[at]] = inputs[at];
    yield(routers->owner);
    struct rtl_stop stop = {0};
    for (int at = 0; at < routers->count; at++) {
        outputs[at] = sharing->outputs[routers->lanes[at]];
        if (!stop.reason)
            stop = (struct rtl_stop){sharing->stops[routers->lanes[at]], at};
    }
    return stop;
}

static void run_coroutine(void)
{
    struct coroutine *coroutine = starting;
    coroutine->sharing->work(&coroutine->engine, coroutine->sharing->work_context);
    coroutine->has_ended = true;
    coroutine->sharing->has_work = false;
}

/* It runs up to its first wait. False without memory. */
static bool start_coroutine(struct sharing *sharing)
{
    struct coroutine *coroutine = malloc(sizeof *coroutine);
    struct arena stack = {.taken = STACK_BYTES};
    if (!coroutine || !arena_reserve(&stack)) {
        free(coroutine);
        return false;
    }
    *coroutine = (struct coroutine){
        .engine = {.name = sharing->lanes->engine.name,
                   .batch = batch,
                   .create = create,
                   .destroy = destroy,
                   .tick = tick},
        .sharing = sharing,
        .stack = stack,
        .next = sharing->coroutines,
    };
    sharing->coroutines = starting = coroutine;
    getcontext(&coroutine->context);
    coroutine->context.uc_stack = (stack_t){.ss_sp = stack.base, .ss_size = STACK_BYTES};
    coroutine->context.uc_link = &sharing->scheduler;
    makecontext(&coroutine->context, run_coroutine, 0);
    swapcontext(&sharing->scheduler, &coroutine->context);
    return true;
}

static void resume_all(struct sharing *sharing)
{
    for (struct coroutine **link = &sharing->coroutines; *link;) {
        struct coroutine *coroutine = *link;
        if (!coroutine->has_ended) {
            swapcontext(&sharing->scheduler, &coroutine->context);
            link = &coroutine->next;
            continue;
        }
        *link = coroutine->next;
        arena_release(&coroutine->stack);
        free(coroutine);
    }
}

static void tick_block(struct sharing *sharing)
{
    block_drive(&sharing->block, sharing->inputs);
    block_clock(&sharing->block);
    block_sample(&sharing->block, sharing->outputs);
    bool has_failed = block_has_failed(&sharing->block);
    for (int lane = 0; lane < sharing->block.routers; lane++)
        sharing->stops[lane] = has_failed ? block_failed_assertion(&sharing->block, lane) : NULL;
}

static void run_all(struct sharing *sharing)
{
    for (int lane = sharing->block.routers; lane-- > 0;) {
        sharing->inputs[lane].rst = 1;
        sharing->free_lanes[sharing->free_count++] = lane;
    }
    sharing->has_work = true;
    do {
        while (sharing->has_work && sharing->waiting == 0 && start_coroutine(sharing))
            continue;
        tick_block(sharing);
        resume_all(sharing);
    } while (sharing->coroutines);
}

void lanes_share(const struct lanes *lanes, lanes_work *work, void *context)
{
    int count = lanes->engine.batch(&lanes->engine);
    struct sharing *sharing = calloc(1, sizeof *sharing);
    if (sharing && block_init(&sharing->block, &lanes->program, kernel_for(count), count)) {
        sharing->lanes = lanes;
        sharing->work = work;
        sharing->work_context = context;
        run_all(sharing);
    }
    if (sharing)
        block_release(&sharing->block);
    free(sharing);

    /* If there was no memory for the block or a coroutine, the work is still to be done. */
    work(&lanes->engine, context);
}
