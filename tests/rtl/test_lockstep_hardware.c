/* Other parameters, at both ends of their ranges. Each router is compiled once, so there are few,
 * and each differs from the default in many ways. tests/soak has more. */
#include "tests/support/runs.h"

TEST(byte_wide_links_and_the_smallest_router_agree)
{
    static const char router[] = "--link-bytes 1 --dynamic-vcs 1 --buffer-tokens 17 "
                                 "--inject-fifos 2 --receive-fifos 1 --transfers 1";
    expect_lockstep("%s --dims 3x3x2 --chunks 1-8 --load 2 --warmup 0 --cycles 5000", router);
    expect_random_lockstep(router, 2, 12);
}

TEST(chunk_wide_links_and_classes_of_vcs_agree)
{
    static const char router[] = "--link-bytes 32 --dynamic-vcs 4 --buffer-tokens 128 "
                                 "--vc-policy xoradap --vc-groups 2 "
                                 "--inject-fifos 3 --receive-fifos 4 --counters off --dimensions 2";
    expect_lockstep("%s --dims 8x4 --chunks 1 --load 3 --warmup 0 --cycles 1000", router);
    expect_random_lockstep(router, 3, 12);
}

TEST(a_policy_that_routes_in_order_agrees)
{
    static const char router[] = "--link-bytes 4 --dynamic-vcs 6 --vc-policy voqsw --transfers 1 "
                                 "--inject-fifos 1 --receive-fifos 1 --routing deterministic "
                                 "--dimensions 2 --priority off --counters off";
    expect_lockstep("%s --dims 4x3 --traffic hotspot:1,1 --load 1 --warmup 0 --cycles 5000",
                    router);
    expect_random_lockstep(router, 4, 8);
}

TEST(the_short_pipeline_agrees)
{
    static const char router[] = "--preset fast --dimensions 2 --inject-fifos 2 --receive-fifos 2";
    expect_lockstep("%s --dims 4x4 --traffic hotspot:1,1 --load 1 --warmup 0 --cycles 5000",
                    router);
    expect_lockstep("%s --dims 6x2 --traffic halo --bytes 4000 --map random --link-delay 3 "
                    "--midplane 1x2x1 --fail-node 2,0,0@300",
                    router);
    expect_random_lockstep(router, 5, 12);
    expect_random_lockstep("--preset mini", 6, 20);
}

TEST(a_reliable_ring_with_ages_agrees)
{
    expect_random_lockstep("--link reliable --arbitration oldest --dimensions 1 --max-chunks 2 "
                           "--buffer-tokens 23 --fifo-tokens 2 --priority off --link-bytes 32 "
                           "--inject-fifos 2 --receive-fifos 3",
                           7, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(byte_wide_links_and_the_smallest_router_agree),
        SCRATCH_TEST(chunk_wide_links_and_classes_of_vcs_agree),
        SCRATCH_TEST(a_policy_that_routes_in_order_agrees),
        SCRATCH_TEST(the_short_pipeline_agrees),
        SCRATCH_TEST(a_reliable_ring_with_ages_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
