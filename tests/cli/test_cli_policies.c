/* The claims of docs/guide/policies.md that take seconds to check. */
#include "tests/support/runs.h"

static double background_accepted(const char *policy)
{
    const char *json =
        torus(TORUS_OK,
              "sim --json --dims 16x16 --dynamic-vcs 8 --inject-fifos 8 "
              "--receive-fifos 1 --traffic hotspot:8,8 --hot-share 25 --load 0.03125 "
              "--background-load 0.4 --vc-policy %s",
              policy)
            .out;
    json_t *results = json_loads(json, 0, NULL);
    double accepted = 0;
    assert_int_equal(json_unpack(results, "{s{sF}}", "background", "accepted", &accepted), 0);
    json_decref(results);
    return accepted;
}

TEST(xoradap_keeps_twice_the_background_of_a_hot_spot)
{
    double grouped = background_accepted("xoradap --vc-groups 8");
    assert_true(grouped >= 2 * background_accepted("any"));
    /* The hot spot blocks one class of eight. */
    assert_true(grouped >= 0.4 * 7 / 8);
}

static bool takes_off(const char *traffic, const char *routing, double load)
{
    double latency[2];
    for (int loaded = 0; loaded < 2; loaded++)
        latency[loaded] =
            json_figure(torus(TORUS_OK,
                              "sim --json --dims 16x16 --warmup 10000 --cycles 20000 --traffic %s "
                              "--routing %s --load %g",
                              traffic, routing, loaded ? load : 0.005)
                            .out,
                        "latency_mean");
    return latency[true] > 3 * latency[false];
}

/* In both patterns a row's 16 nodes all turn at one column, so 8 of them share a link. */
TEST(adaptive_routing_carries_half_as_much_again_as_makes_deterministic_latency_take_off)
{
    const char *patterns[] = {"transpose", "bitrev"};
    for (int index = 0; index < 2; index++) {
        assert_true(takes_off(patterns[index], "deterministic", 1 / 8.0));
        assert_false(takes_off(patterns[index], "adaptive", 1.5 / 8));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(xoradap_keeps_twice_the_background_of_a_hot_spot),
        SCRATCH_TEST(
            adaptive_routing_carries_half_as_much_again_as_makes_deterministic_latency_take_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
