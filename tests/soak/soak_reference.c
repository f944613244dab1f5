/* The reference router against the RTL, on every policy and link width. Most are routers that
 * soak_lockstep.c compiles too. */
#include "tests/rtl/side_by_side.h"
#include "tests/support/testing.h"

enum { CYCLES = 500000 };

static const char *const routers[] = {
    "link_bytes=8",
    "preset=noc",
    "link_bytes=4 dynamic_vcs=8 buffer_tokens=24 inject_fifos=8 transfers=4",
    "link_bytes=16 dynamic_vcs=5 buffer_tokens=127 receive_fifos=3 transfers=3",
    "vc_policy=dbbm dynamic_vcs=5 link_bytes=16 buffer_tokens=16",
    "vc_policy=iodet dynamic_vcs=3 receive_fifos=12",
    "vc_policy=xordet dynamic_vcs=8 link_bytes=32 inject_fifos=8 receive_fifos=1",
    "vc_policy=oodet dynamic_vcs=3 inject_fifos=2 receive_fifos=2",
    "link_bytes=2 dynamic_vcs=0 buffer_tokens=16 inject_fifos=1 deposit=off zones=off guard=off",
    "link=reliable",
    "link=reliable link_bytes=2 dynamic_vcs=0 buffer_tokens=16",
    "link=reliable link_bytes=32 dynamic_vcs=8 vc_policy=xoradap vc_groups=4",
    "link=reliable link_bytes=4 dynamic_vcs=3 vc_policy=oodet",
};

enum { ROUTERS = sizeof routers / sizeof *routers };

static void every_pin_agrees(void **state)
{
    const char *const *router = *state;
    expect_same_pins(*router, 100 + (unsigned)(router - routers), CYCLES);
}

int main(void)
{
    struct CMUnitTest tests[ROUTERS];
    for (size_t at = 0; at < ROUTERS; at++)
        tests[at] = (struct CMUnitTest){routers[at], every_pin_agrees,
                                        .initial_state = (void *)&routers[at]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
