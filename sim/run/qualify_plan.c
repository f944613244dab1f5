#include "sim/run/qualify.h"

#include <sys/param.h>

/* A setting that does not fit the hardware, such as bit errors on direct links, is left out. */
static const char *const directed_runs[] = {
    /* Every way through the switch. */
    "dims=2x2x2 chunks=1-8 load=1 routing=mixed cycles=300",
    /* Each bubble VC under overload, as packets continue, turn and are injected. */
    "dims=4x3 routing=deterministic chunks=1-8 load=3 hints=plus inject_share=100 cycles=500",
    "dims=1x3x4 routing=deterministic chunks=1,8 load=3 hints=minus priority_share=50 cycles=500",
    /* Adaptive packets that fall back on the escape VC, in zones. */
    "dims=6x2x2 chunks=1-8 load=6 inject_share=37 link_delay=17 cycles=300",
    "dims=3x3x3 chunks=1,2 load=6 routing=mixed cycles=150",
    /* Slow hosts, and heads that starve until the guard steps in. */
    "dims=4m traffic=hotspot:0,0,0 chunks=1-8 load=2 receiver_duty=10 cycles=1500",
    "dims=8 traffic=tornado routing=deterministic chunks=8 load=2 cycles=3000",
    "dims=3x2m chunks=1-8 load=2 routing=mixed sender_duty=60 receiver_duty=20 cycles=500",
    /* Every malformed header, and deposits. */
    "dims=3x2x2m chunks=1,2 load=1 routing=mixed malformed_share=40 priority_share=10 cycles=300",
    "dims=4x3 chunks=1-8 load=2 deposit_share=70 receiver_duty=50 cycles=400",
    /* Bit errors, with poisoned packets behind good ones, and on long wires. */
    "dims=3x3 routing=deterministic hints=minus chunks=1-4 bit_error_rate=4e-4 cycles=1500",
    "dims=2x2 chunks=1-8 load=1 link_delay=150 bit_error_rate=2e-4 cycles=1000",
};

enum {
    DIRECTED_RUNS = sizeof directed_runs / sizeof *directed_runs,
    FIRST_NETWORKS = 2, /* which come before the one router */
    RANDOM_NETWORKS = 2,
    RANDOM_NETWORKS_UNCOMPARED = 26, /* which take the time that one router would */
    ONE_ROUTER_RUNS = 24,
    ONE_ROUTER_CYCLES = 10000,
    USUAL_LINK_BYTES = 8
};

/* The checkers watch a network, so one router can only be compared with the model. */
static bool is_compared(const struct settings *settings)
{
    return settings->run.check == CHECK_ALL;
}

static int one_router_runs(const struct settings *settings)
{
    return is_compared(settings) ? ONE_ROUTER_RUNS : 0;
}

int plan_count(const struct settings *settings)
{
    return DIRECTED_RUNS + one_router_runs(settings) +
           (is_compared(settings) ? RANDOM_NETWORKS : RANDOM_NETWORKS_UNCOMPARED);
}

/* Narrow links and deep buffers take longer to fill. */
static int stretch(const struct hardware *hardware)
{
    return MAX(1, USUAL_LINK_BYTES / hardware->link_bytes * hardware->buffer_tokens / 64);
}

struct planned_run plan_run(const struct settings *settings, int number)
{
    uint64_t seed = (uint64_t)number + 1;
    int factor = stretch(&settings->network.hardware);
    bool is_later = number >= FIRST_NETWORKS;
    if (is_later && number < FIRST_NETWORKS + one_router_runs(settings))
        return (struct planned_run){
            true, .stimulus = {seed, ALL_FEATURES, (int64_t)ONE_ROUTER_CYCLES * factor}};
    int network = is_later ? number - one_router_runs(settings) : number;
    if (network >= DIRECTED_RUNS)
        return (struct planned_run){.scenario = scenario_of_seed(seed)};
    struct planned_run run = {.scenario = scenario_of_words(seed, directed_runs[network])};
    scenario_stretch(&run.scenario, is_compared(settings) ? 1 : factor);
    return run;
}
