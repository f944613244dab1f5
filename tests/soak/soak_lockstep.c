/* Lockstep on more routers, and for longer, than the tests have time for. */
#include "runs.h"

enum { RUNS = 40 };

static const char *const routers[] = {
    "--link-bytes 8",
    "--preset noc",
    "--link-bytes 2 --dynamic-vcs 0 --buffer-tokens 16 --inject-fifos 1 --receive-fifos 5",
    "--link-bytes 4 --dynamic-vcs 8 --buffer-tokens 24 --inject-fifos 8 --transfers 4",
    "--link-bytes 16 --dynamic-vcs 5 --buffer-tokens 127 --receive-fifos 3 --transfers 3",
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
