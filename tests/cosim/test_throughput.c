/* The share of its links' bandwidth that the router delivers. These are counts of cycles, the same
 * on every machine. */
#include "runs.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(all_to_all_on_a_midplane_makes_95_percent_of_peak),
        SCRATCH_TEST(uniform_overload_keeps_nine_tenths_of_the_bound),
        SCRATCH_TEST(packets_of_one_beat_keep_half),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
