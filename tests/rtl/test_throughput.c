/* The share of its links' bandwidth that the router delivers. These are counts of cycles, the same
 * on every machine. */
#include "tests/support/runs.h"

#define UNIFORM "sim --json --dims 8x8x8 --link-bytes 32 --load 2 --warmup 1000 --cycles 2000 "

/* The peak is nodes x (ring / 8) x packets x beats = 512 x 1 x 4 x 32 cycles. */
TEST(all_to_all_on_a_midplane_makes_95_percent_of_peak)
{
    const char *json =
        torus(TORUS_OK, "sim --json --dims 8x8x8 --traffic alltoall --packets 4").out;
    assert_int_equal(json_figure(json, "packets_delivered"), 512 * 511 * 4);
    assert_in_range(json_figure(json, "cycles"), 65536, 65536 * 100 / 95);
}

TEST(uniform_overload_keeps_nine_tenths_of_the_bound)
{
    assert_true(json_figure(torus(TORUS_OK, UNIFORM).out, "accepted") >= 0.90);
}

TEST(packets_of_one_beat_keep_half)
{
    assert_true(json_figure(torus(TORUS_OK, UNIFORM "--chunks 1").out, "accepted") >= 0.50);
}

static double percent_of_peak(const char *flags)
{
    return json_figure(torus(TORUS_OK, "sim --json %s", flags).out, "percent_of_peak");
}

TEST(zones_keep_97_percent_on_unequal_sides)
{
    assert_true(percent_of_peak("--dims 16x4x4 --traffic alltoall --packets 4") >= 97);
    assert_true(percent_of_peak("--dims 16x4x4 --traffic alltoall --packets 4 --zones off") < 85);
}

TEST(ibms_router_makes_ibms_figures)
{
    assert_true(percent_of_peak("--preset bgl --dims 8x8x8 --traffic alltoall --packets 4") >= 95);
    assert_true(percent_of_peak("--preset bgl --dims 8 --traffic linefill --packets 1000") >= 98);
}

static double worst_served(const char *network, const char *guard)
{
    return json_figure(torus(TORUS_OK,
                             "sim --json --traffic hotspot:0 --load 1 --warmup 20000 "
                             "--cycles 200000 --dims %s --guard %s",
                             network, guard)
                           .out,
                       "accepted_min");
}

/* A run fails by itself if a source waits past the bound. */
TEST(only_the_guard_serves_every_source_of_a_hot_spot)
{
    static const char *const networks[] = {"8", "8 --routing deterministic", "4x4x4",
                                           "4x4x4 --routing deterministic"};
    for (size_t at = 0; at < sizeof networks / sizeof *networks; at++) {
        assert_true(worst_served(networks[at], "on") > 0);
        assert_true(worst_served(networks[at], "off") == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(all_to_all_on_a_midplane_makes_95_percent_of_peak),
        SCRATCH_TEST(uniform_overload_keeps_nine_tenths_of_the_bound),
        SCRATCH_TEST(packets_of_one_beat_keep_half),
        SCRATCH_TEST(zones_keep_97_percent_on_unequal_sides),
        SCRATCH_TEST(ibms_router_makes_ibms_figures),
        SCRATCH_TEST(only_the_guard_serves_every_source_of_a_hot_spot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
