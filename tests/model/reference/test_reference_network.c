/* The reference router against the fast model, on each preset and VC policy. */
#include "tests/model/reference/network.h"
#include "tests/support/testing.h"

#define HOT_SPOT BUSY "traffic=hotspot:0,0,0 receiver_duty=30 "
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_router_agrees),
        cmocka_unit_test(the_noc_preset_agrees_on_a_mesh_with_long_wires),
        cmocka_unit_test(the_bgl_preset_agrees_with_bit_errors),
        cmocka_unit_test(wide_reliable_links_agree_with_bit_errors),
        cmocka_unit_test(the_guard_agrees_at_a_hot_spot),
        cmocka_unit_test(every_vc_policy_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
