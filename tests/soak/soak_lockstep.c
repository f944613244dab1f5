/* Lockstep on more routers, and for longer, than the tests have time for. */
#include "tests/support/runs.h"

enum { RUNS = 40 };

#define IN_ORDER "--routing deterministic --vc-policy "
#define SMALL_NETLIST                                                                              \
    "--netlist on --preset noc --link-bytes 1 --buffer-tokens 16 --deposit-share 0 "

static const char *const routers[] = {
    "--link-bytes 8",
    "--preset noc --deposit-share 0",
    "--preset bgl --bit-error-rate 1e-4 --cycles 5000",
    "--link reliable --bit-error-rate 5e-4",
    "--link reliable --link-bytes 2 --dynamic-vcs 0 --buffer-tokens 16 --bit-error-rate 2e-4",
    "--link-bytes 4 --dynamic-vcs 8 --buffer-tokens 24 --inject-fifos 8 --transfers 4",
    "--link-bytes 16 --dynamic-vcs 5 --buffer-tokens 127 --receive-fifos 3 --transfers 3",
    "--link reliable --link-bytes 32 --dynamic-vcs 8 --vc-policy xoradap --vc-groups 4 "
    "--bit-error-rate 3e-4",
    IN_ORDER "oodet --dynamic-vcs 3 --link reliable --link-bytes 4 --bit-error-rate 2e-4",
    IN_ORDER "dbbm --dynamic-vcs 5 --link-bytes 16 --buffer-tokens 16",
    IN_ORDER "iodet --dynamic-vcs 3 --receive-fifos 12",
    IN_ORDER "xordet --dynamic-vcs 8 --link-bytes 32 --inject-fifos 8 --receive-fifos 1",
    "--netlist on --link reliable --link-bytes 4 --inject-fifos 2 --receive-fifos 2 "
    "--vc-policy xoradap --bit-error-rate 2e-4",
    SMALL_NETLIST IN_ORDER "oodet",
    SMALL_NETLIST IN_ORDER "dbbm",
    SMALL_NETLIST IN_ORDER "iodet",
    SMALL_NETLIST IN_ORDER "xordet",
    SMALL_NETLIST IN_ORDER "voqsw --dynamic-vcs 6",
};

enum { ROUTERS = sizeof routers / sizeof *routers };

static void random_networks_agree(void **state)
{
    const char *const *router = *state;
    expect_random_lockstep(*router, 100 + (unsigned)(router - routers), RUNS);
}

int main(void)
{
    struct CMUnitTest tests[ROUTERS];
    for (size_t at = 0; at < ROUTERS; at++)
        tests[at] = (struct CMUnitTest){routers[at], random_networks_agree,
                                        .initial_state = (void *)&routers[at]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
