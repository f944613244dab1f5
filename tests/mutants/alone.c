/* One bus functional model and one reference router drive all mutants at once, one in each lane. */
#include <string.h>

#include "tests/mutants/counting.h"
#include "tests/mutants/mutants.h"
#include "util/fail.h"

struct lockstep {
    struct mutants *mutants;
    const struct rtl_engine *engine;
    struct routers *routers;
    struct reference_router *reference;
    bool has_both_edges;
    struct bfm bfm;
    struct input_pins inputs;
    struct output_pins expected;
    struct input_pins lane_inputs[MAX_MUTANTS];
    struct output_pins lane_outputs[MAX_MUTANTS];
};

static void tick(struct lockstep *bench)
{
    for (int first = 0; first < bench->mutants->count; first += bench->engine->batch(bench->engine))
        bench->engine->tick(bench->routers, first, &bench->lane_inputs[first],
                            &bench->lane_outputs[first]);
}

static torus_status step(struct lockstep *bench)
{
    struct mutants *mutants = bench->mutants;
    bench->inputs = bfm_drive(&bench->bfm, &bench->expected);
    TRY(reference_tick(bench->reference, &bench->inputs, &bench->expected));
    uint32_t mode = bench->has_both_edges ? BOTH_EDGES : 0;
    for (int at = 0; at < mutants->count; at++)
        bench->lane_inputs[at] = mutant_inputs(mode + mutants->live[at].number, bench->inputs);
    if (bench->has_both_edges)
        tick(bench);
    tick(bench);
    for (int at = 0; at < mutants->count; at++)
        if (memcmp(&bench->lane_outputs[at], &bench->expected, sizeof bench->expected) != 0)
            mutants->live[at].is_caught = true;
    return TORUS_OK;
}

static torus_status drive_randomly(struct lockstep *bench)
{
    enum { CYCLES = 50000 };
    while (bench->bfm.cycle < CYCLES)
        TRY(step(bench));
    return TORUS_OK;
}

static torus_status drive_both_edges(struct lockstep *bench)
{
    bench->has_both_edges = true;
    return drive_randomly(bench);
}

static torus_status drive_counters(struct lockstep *bench)
{
    struct counting counting = counting_start(&bench->bfm);
    while (counting.short_counters > 0) {
        if (bench->bfm.cycle > COUNTING_DEADLINE)
            return failure(TORUS_SYSTEM, "the stimulus leaves %d counters below %d",
                           counting.short_counters, COUNTING_GOAL);
        counting_send(&bench->bfm);
        TRY(step(bench));
        counting_watch(&counting, &bench->inputs, &bench->expected);
    }
    return TORUS_OK;
}

static torus_status run(struct mutants *mutants, unsigned seed,
                        torus_status (*drive)(struct lockstep *bench))
{
    const struct hardware *hardware = &mutants->parent->settings.network.hardware;
    const struct rtl_engine *engine = mutants->parent->setup.engine;
    struct lockstep *bench;
    ALLOCATE(bench, 1);
    bench->mutants = mutants;
    bench->engine = engine;
    bench->routers = engine->create(engine, mutants->count, seed);
    bfm_init(&bench->bfm, hardware, seed, ALL_FEATURES);
    torus_status status =
        bench->routers ? reference_new(hardware, &bench->reference) : out_of_memory();
    if (status == TORUS_OK)
        status = drive(bench);
    reference_free(bench->reference);
    engine->destroy(bench->routers);
    free(bench);
    return status;
}

torus_status run_alone(struct mutants *mutants, unsigned seed)
{
    return run(mutants, seed, drive_randomly);
}

torus_status run_both_edges(struct mutants *mutants, unsigned seed)
{
    return run(mutants, seed, drive_both_edges);
}

torus_status run_counters(struct mutants *mutants, unsigned seed)
{
    return run(mutants, seed, drive_counters);
}
