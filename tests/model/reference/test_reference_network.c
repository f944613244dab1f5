/* The reference router against the fast model, on each preset and VC policy. */
#include "tests/model/reference/network.h"
#include "tests/support/testing.h"

#define HOT_SPOT BUSY "traffic=hotspot:0,0,0 receiver_duty=30 "
#define SMALL "load=1 cycles=100000 malformed_share=3 "
#define IN_ORDER BUSY "dims=4x3x2 routing=deterministic vc_policy="

TEST(the_default_router_agrees)
{
    expect_agreement(BUSY "dims=5x3x2 deposit_share=10 inject_share=30 sender_duty=80", 2000,
                     FORWARD | DISCARD | DEPOSIT);
}

TEST(the_noc_preset_agrees_on_a_mesh_with_long_wires)
{
    expect_agreement(BUSY "preset=noc dims=4mx4mx1 link_delay=5", 3000, FORWARD | DISCARD);
}

TEST(the_bgl_preset_agrees_with_bit_errors)
{
    expect_agreement(BUSY "preset=bgl dims=4x2x1 bit_error_rate=3e-4 deposit_share=10", 20000,
                     FORWARD | DISCARD | DEPOSIT | RETRANSMIT);
}

TEST(wide_reliable_links_agree_with_bit_errors)
{
    expect_agreement("dims=4x2x1 link=reliable link_bytes=32 bit_error_rate=1e-3 load=0.02", 5000,
                     FORWARD | RETRANSMIT | POLL);
    expect_agreement(BUSY "dims=4x3x1 link=reliable link_bytes=4 bit_error_rate=2e-4 link_delay=3",
                     4000, FORWARD | RETRANSMIT);
}

TEST(the_guard_agrees_at_a_hot_spot)
{
    expect_agreement(HOT_SPOT "dims=4x3x1 link_bytes=32", 5000, GUARD_FLAG);
    expect_agreement(HOT_SPOT "dims=4x3x1 link_bytes=32 link=reliable bit_error_rate=1e-4", 5000,
                     GUARD_FLAG | RETRANSMIT);
    expect_agreement(HOT_SPOT "dims=4x3x1 link_bytes=32 routing=deterministic vc_policy=oodet",
                     5000, GUARD_FLAG);
}

TEST(every_vc_policy_agrees)
{
    expect_agreement(IN_ORDER "oodet dynamic_vcs=3", 1000, FORWARD);
    expect_agreement(IN_ORDER "dbbm dynamic_vcs=5", 1000, FORWARD);
    expect_agreement(IN_ORDER "iodet dynamic_vcs=3", 1000, FORWARD);
    expect_agreement(IN_ORDER "xordet dynamic_vcs=8", 1000, FORWARD);
    expect_agreement(IN_ORDER "voqsw dynamic_vcs=6", 1000, FORWARD);
    expect_agreement(BUSY "dims=4x3x2 vc_policy=xoradap dynamic_vcs=8 vc_groups=4", 1000, FORWARD);
}

TEST(the_fast_and_mini_presets_agree)
{
    expect_agreement(BUSY "preset=fast dims=4x3x2 deposit_share=10 inject_share=30", 2000,
                     FORWARD | DISCARD | DEPOSIT);
    expect_agreement(SMALL "preset=mini dims=4x4mx1 chunks=1", 2000, FORWARD | DISCARD);
}

TEST(oldest_first_agrees_on_reliable_links_with_bit_errors)
{
    expect_agreement(SMALL "dims=4x2x1 arbitration=oldest link=reliable bit_error_rate=3e-4 "
                           "max_chunks=2 chunks=1-2 priority_share=5",
                     3000, FORWARD | RETRANSMIT);
}

TEST(the_short_pipeline_agrees_at_a_hot_spot)
{
    expect_agreement(HOT_SPOT "dims=5x3x1 preset=fast link_bytes=32 deposit_share=10", 3000,
                     GUARD_FLAG | DEPOSIT);
    expect_agreement(HOT_SPOT "dims=4x3x1 pipeline=short link_bytes=32 routing=deterministic "
                              "vc_policy=oodet sender_duty=60",
                     3000, GUARD_FLAG);
}

TEST(the_smallest_buffers_agree)
{
    expect_agreement(SMALL "dims=6x1x1 dimensions=1 priority=off preset=fast link_bytes=32 "
                           "max_chunks=1 chunks=1 buffer_tokens=2 fifo_tokens=1",
                     2000, FORWARD | DISCARD);
    expect_agreement(SMALL "dims=3x2x1 dimensions=2 pipeline=short link_bytes=1 max_chunks=4 "
                           "chunks=1-4 buffer_tokens=8 fifo_tokens=4",
                     4000, FORWARD);
    expect_agreement(SMALL "dims=4x2x1 link_bytes=16 max_chunks=2 chunks=1-2 buffer_tokens=4 "
                           "fifo_tokens=128 receiver_duty=20",
                     2000, FORWARD | DISCARD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_router_agrees),
        cmocka_unit_test(the_noc_preset_agrees_on_a_mesh_with_long_wires),
        cmocka_unit_test(the_bgl_preset_agrees_with_bit_errors),
        cmocka_unit_test(wide_reliable_links_agree_with_bit_errors),
        cmocka_unit_test(the_guard_agrees_at_a_hot_spot),
        cmocka_unit_test(every_vc_policy_agrees),
        cmocka_unit_test(the_fast_and_mini_presets_agree),
        cmocka_unit_test(oldest_first_agrees_on_reliable_links_with_bit_errors),
        cmocka_unit_test(the_short_pipeline_agrees_at_a_hot_spot),
        cmocka_unit_test(the_smallest_buffers_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
