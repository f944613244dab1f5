/* The reference router against the RTL, on routers that other tests compile anyway. tests/soak has
 * more. */
#include "tests/rtl/side_by_side.h"
#include "tests/support/testing.h"

TEST(the_default_router_agrees)
{
    expect_same_pins("", 1, 100000);
}

TEST(the_noc_preset_agrees)
{
    expect_same_pins("preset=noc", 7, 100000);
}

TEST(byte_wide_links_and_the_smallest_router_agree)
{
    expect_same_pins("link_bytes=1 dynamic_vcs=1 buffer_tokens=17 inject_fifos=2 receive_fifos=1 "
                     "transfers=1",
                     2, 100000);
}

TEST(chunk_wide_links_and_classes_of_vcs_agree)
{
    expect_same_pins("link_bytes=32 dynamic_vcs=4 buffer_tokens=128 vc_policy=xoradap vc_groups=2 "
                     "inject_fifos=3 receive_fifos=4 counters=off dimensions=2",
                     3, 30000);
}

TEST(a_policy_that_routes_in_order_agrees)
{
    expect_same_pins("link_bytes=4 dynamic_vcs=6 vc_policy=voqsw transfers=1 inject_fifos=1 "
                     "receive_fifos=1 dimensions=2 priority=off counters=off",
                     4, 40000);
}

TEST(reliable_links_agree)
{
    expect_same_pins("link=reliable inject_fifos=2 receive_fifos=2", 5, 100000);
    expect_same_pins("preset=bgl", 6, 300000);
}

TEST(the_short_pipeline_agrees)
{
    expect_same_pins("preset=fast dimensions=2 inject_fifos=2 receive_fifos=2", 8, 100000);
    expect_same_pins("preset=mini", 9, 100000);
}

TEST(a_reliable_ring_with_ages_agrees)
{
    expect_same_pins("link=reliable arbitration=oldest dimensions=1 max_chunks=2 buffer_tokens=23 "
                     "fifo_tokens=2 priority=off link_bytes=32 inject_fifos=2 receive_fifos=3",
                     10, 100000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_router_agrees),
        cmocka_unit_test(the_noc_preset_agrees),
        cmocka_unit_test(byte_wide_links_and_the_smallest_router_agree),
        cmocka_unit_test(chunk_wide_links_and_classes_of_vcs_agree),
        cmocka_unit_test(a_policy_that_routes_in_order_agrees),
        cmocka_unit_test(reliable_links_agree),
        cmocka_unit_test(the_short_pipeline_agrees),
        cmocka_unit_test(a_reliable_ring_with_ages_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
