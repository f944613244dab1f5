/* Lockstep on more routers, and for longer, than the tests have time for. On each router, the RTL,
 * the fast model and the reference router are all compared with each other at every pin. */
#include "tests/model/reference/network.h"
#include "tests/rtl/side_by_side.h"
#include "tests/support/fixtures.h"
#include "tests/support/runs.h"

enum { RUNS = 40, NODE_CYCLES = 500000, NETWORK_CYCLES = 20000 };

#define IN_ORDER "routing=deterministic vc_policy="
#define SMALL "preset=noc link_bytes=1 buffer_tokens=16 deposit_share=0 "

static const struct router {
    const char *words;
    bool as_netlist; /* in the random networks */
} routers[] = {
    {"link_bytes=8", false},
    {"preset=noc deposit_share=0", false},
    {"preset=bgl bit_error_rate=1e-4 cycles=5000", false},
    {"link=reliable bit_error_rate=5e-4", false},
    {"link=reliable link_bytes=2 dynamic_vcs=0 buffer_tokens=16 bit_error_rate=2e-4", false},
    {"link_bytes=4 dynamic_vcs=8 buffer_tokens=24 inject_fifos=8 transfers=4", false},
    {"link_bytes=16 dynamic_vcs=5 buffer_tokens=127 receive_fifos=3 transfers=3", false},
    {"link=reliable link_bytes=32 dynamic_vcs=8 vc_policy=xoradap vc_groups=4 bit_error_rate=3e-4",
     false},
    {IN_ORDER "oodet dynamic_vcs=3 link=reliable link_bytes=4 bit_error_rate=2e-4", false},
    {IN_ORDER "dbbm dynamic_vcs=5 link_bytes=16 buffer_tokens=16", false},
    {IN_ORDER "iodet dynamic_vcs=3 receive_fifos=12", false},
    {IN_ORDER "xordet dynamic_vcs=8 link_bytes=32 inject_fifos=8 receive_fifos=1", false},
    {"link=reliable link_bytes=4 inject_fifos=2 receive_fifos=2 vc_policy=xoradap "
     "bit_error_rate=2e-4",
     true},
    {SMALL IN_ORDER "oodet", true},
    {SMALL IN_ORDER "dbbm", true},
    {SMALL IN_ORDER "iodet", true},
    {SMALL IN_ORDER "xordet", true},
    {SMALL IN_ORDER "voqsw dynamic_vcs=6", true},
    {IN_ORDER "oodet dynamic_vcs=3 inject_fifos=2 receive_fifos=2", false},
    {"link_bytes=2 dynamic_vcs=0 buffer_tokens=16 inject_fifos=1 deposit=off zones=off guard=off "
     "deposit_share=0",
     false},
    {"preset=fast", false},
    {"preset=mini", true},
    {"preset=fast link_bytes=32 max_chunks=1 buffer_tokens=2 fifo_tokens=1 receive_fifos=12",
     false},
    {"preset=fast link_bytes=32 dimensions=2 transfers=3 buffer_tokens=128 fifo_tokens=128", false},
    {"pipeline=short link_bytes=1 max_chunks=2 buffer_tokens=11 fifo_tokens=3 dimensions=2 "
     "priority=off dynamic_vcs=4 vc_policy=xoradap vc_groups=2",
     false},
    {IN_ORDER "oodet preset=fast link_bytes=16 max_chunks=4 buffer_tokens=9 fifo_tokens=4 "
              "dynamic_vcs=3 inject_fifos=2 receive_fifos=2",
     false},
    {"arbitration=oldest link=reliable link_bytes=2 max_chunks=4 fifo_tokens=4 dimensions=2 "
     "bit_error_rate=3e-4",
     false},
    {"arbitration=oldest link=reliable max_chunks=1 buffer_tokens=2 fifo_tokens=1 dynamic_vcs=0 "
     "priority=off dimensions=1 bit_error_rate=3e-4",
     false},
};

enum { ROUTERS = sizeof routers / sizeof *routers };

/* "link_bytes=8" becomes "--link-bytes=8". */
static const char *flags_of(const struct router *router)
{
    FILE *flags = capture();
    fputs(router->as_netlist ? "--netlist on --" : "--", flags);
    for (const char *at = router->words; *at; at++)
        if (*at == ' ')
            fputs(" --", flags);
        else
            fputc(*at == '_' ? '-' : *at, flags);
    return printed();
}

static void every_pin_agrees(void **state)
{
    const struct router *router = *state;
    unsigned seed = 100 + (unsigned)(router - routers);
    expect_random_lockstep(flags_of(router), seed, RUNS);
    expect_same_pins(router->words, seed, NODE_CYCLES);
    char network[PATH_MAX];
    static const char *const shapes[] = {"7", "4x3", "4x3x2"};
    struct hardware hardware = settings_of(router->words).network.hardware;
    snprintf(network, sizeof network, "%s " BUSY "dims=%s chunks=1-%d priority_share=%d seed=%u",
             router->words, shapes[hardware.dimensions - 1], hardware.max_chunks,
             5 * hardware.priority, seed);
    expect_agreement(network, NETWORK_CYCLES, FORWARD | DISCARD);
}

/* An argument such as "*fast*" chooses routers by their settings. */
int main(int count, char **arguments)
{
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    struct CMUnitTest tests[ROUTERS];
    for (size_t at = 0; at < ROUTERS; at++)
        tests[at] = (struct CMUnitTest){routers[at].words, every_pin_agrees,
                                        .initial_state = (void *)&routers[at]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
