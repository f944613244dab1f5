/* The VC policies (SPEC V1 to V5). On 4x4, node d is at (d mod 4, d / 4). */
#include "tests/model/router/rig.h"

/* One chunk from node 0 starts in 7, and is on the pins in 8. */
static void expect_first_hop(const char *policy, int vcs, int destination, int port, int vc,
                             int charge)
{
    char row[16];
    snprintf(row, sizeof row, "0,0,%d,1", destination);
    struct rig *rig =
        rig_new(WITH_PINS, row, "dims=4x4x1 dynamic_vcs=%d vc_policy=%s", vcs, policy);
    const struct output_pins *pins = rig_pins(rig, 8, 0);
    assert_int_equal(pins->link_valid, 1 << port);
    assert_int_equal(header_read(pins->link_data + 8 * port).vc, vc);
    assert_int_equal(pins->trace_tokens[(vcs + 2) * port + vc], 32 - charge);
    rig_free(rig);
}

TEST(dbbm_takes_the_destination_modulo_the_vcs)
{
    expect_first_hop("dbbm", 3, 6, X_PLUS, 0, 8);
    expect_first_hop("dbbm", 3, 7, X_MINUS, 1, 8);
    expect_first_hop("dbbm", 3, 5, X_PLUS, 4, 8);
}

TEST(iodet_takes_the_coordinate_in_the_dimension_of_the_hop)
{
    expect_first_hop("iodet", 4, 6, X_PLUS, 4, 8);
    expect_first_hop("iodet", 4, 12, Y_MINUS, 5, 8);
}

/* 6 is 01 10 in binary, and 13 is 11 01. */
TEST(xordet_and_xoradap_fold_the_destination)
{
    expect_first_hop("xordet", 4, 6, X_PLUS, 5, 8);
    expect_first_hop("xordet", 4, 13, X_PLUS, 4, 8);
    expect_first_hop("xoradap vc_groups=4", 8, 6, X_PLUS, 8, 1);
    expect_first_hop("xoradap vc_groups=2", 8, 13, X_PLUS, 6, 1);
}

TEST(voqsw_takes_the_port_at_the_next_router)
{
    expect_first_hop("voqsw", 6, 2, X_PLUS, 0, 8);
    expect_first_hop("voqsw", 6, 1, X_PLUS, 1, 8);
    expect_first_hop("voqsw", 6, 13, X_PLUS, 5, 8);
}

/* Node 0 sends full packets to node 1 from cycle 35, with 16 tokens a VC and no refund in time. */
static void expect_to_fill(const char *policy, const uint8_t tokens[4], const char *reason)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,1,2400",
                              "dims=4x1x1 inject_fifos=1 buffer_tokens=16 link_delay=500 "
                              "vc_policy=%s",
                              policy);
    expect_line(rig, 400, 0, FIFO_0, 0, reason);
    assert_memory_equal(rig->pins->trace_tokens, tokens, 4);
    rig_free(rig);
}

TEST(each_policy_fills_only_the_vcs_that_it_allows)
{
    expect_to_fill("any", (uint8_t[]){0, 0, 8, 16}, "needs 16 tokens, had 8 on port X+, VC 2");
    expect_to_fill("xoradap vc_groups=2", (uint8_t[]){16, 0, 8, 16},
                   "no room in class 1 (SPEC V2)");
    expect_to_fill("oodet", (uint8_t[]){8, 8, 16, 16}, "needs a room of 2, had 1 (SPEC V4)");
    expect_to_fill("dbbm", (uint8_t[]){16, 8, 16, 16}, "VC 1 (dynamic) (SPEC T2, V3)");
}

static uint64_t digest_under(const char *policy, const char *dims, int seed)
{
    struct rig *rig = rig_new(WITHOUT_PINS, NULL,
                              "guard=off link_bytes=32 chunks=1-8 load=2 priority_share=10 "
                              "receiver_duty=60 warmup=0 cycles=1000 vc_policy=%s dims=%s seed=%d",
                              policy, dims, seed);
    assert_true(rig_drains(rig));
    assert_true(model_tokens_are_home(rig->model));
    uint64_t digest = workload_results(rig->workload, NEVER).digest;
    rig_free(rig);
    return digest;
}

TEST(voqnet_is_dbbm_with_a_vc_for_each_node)
{
    for (int seed = 1; seed <= 3; seed++) {
        assert_int_equal(digest_under("voqnet", "4x2x1", seed),
                         digest_under("dbbm dynamic_vcs=8", "4x2x1", seed));
        assert_int_equal(digest_under("voqnet", "7x1x1", seed),
                         digest_under("dbbm dynamic_vcs=7", "7x1x1", seed));
    }
}

/* Its VCs then take more than one word of a set. */
TEST(voqnet_drains_with_more_nodes_than_dbbm_has_vcs)
{
    assert_int_not_equal(digest_under("voqnet", "5x5x3", 1),
                         digest_under("dbbm dynamic_vcs=8", "5x5x3", 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dbbm_takes_the_destination_modulo_the_vcs),
        cmocka_unit_test(iodet_takes_the_coordinate_in_the_dimension_of_the_hop),
        cmocka_unit_test(xordet_and_xoradap_fold_the_destination),
        cmocka_unit_test(voqsw_takes_the_port_at_the_next_router),
        cmocka_unit_test(each_policy_fills_only_the_vcs_that_it_allows),
        cmocka_unit_test(voqnet_is_dbbm_with_a_vc_for_each_node),
        cmocka_unit_test(voqnet_drains_with_more_nodes_than_dbbm_has_vcs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
