/* model_explain speaks of a start in the given cycle, and so of the choice two cycles before. */
#include "tests/model/router/rig.h"

/* The SPEC's third diagram: both inputs of node 4 choose Y+ in cycle 10. */
TEST(a_loser_is_followed_from_its_arrival_to_its_start)
{
    struct rig *rig =
        rig_new(WITH_PINS, "0,3,7,1\n0,5,7,1\n", "dims=3mx3mx1 routing=deterministic");
    expect_line(rig, 0, 4, X_MINUS, ESCAPE_VC, "empty");
    expect_line(rig, 11, 4, X_MINUS, ESCAPE_VC, "not yet present");
    expect_line(rig, 12, 4, X_MINUS, ESCAPE_VC, "lost port Y+ to input X+");
    expect_line(rig, 13, 4, X_MINUS, ESCAPE_VC, "not ready");
    expect_line(rig, 14, 4, X_MINUS, ESCAPE_VC,
                "Y+ is busy, and can start no packet before cycle 16");
    expect_line(rig, 16, 4, X_MINUS, ESCAPE_VC, "granted port Y+, VC 2 (escape)");
    rig_free(rig);
}

TEST(a_request_one_cycle_behind_another_is_dropped)
{
    struct rig *rig =
        rig_new(WITH_PINS, "1,3,7,1\n0,5,7,1\n", "dims=3mx3mx1 routing=deterministic");
    expect_line(rig, 13, 4, X_MINUS, ESCAPE_VC, "request for port Y+ was dropped");
    rig_free(rig);
}

/* Node 4's own packet starts on Y+ in 27 and next door in 51, so its refund counts from 72. The
 * packet from node 3 is present from 29. */
TEST(a_lack_of_tokens_is_told_with_the_count_at_the_time_of_the_choice)
{
    struct rig *rig = rig_new(WITH_PINS, "20,4,7,1\n0,3,7,1\n",
                              "dims=3mx3mx1 routing=deterministic buffer_tokens=16 link_delay=20");
    expect_line(rig, 73, 4, X_MINUS, ESCAPE_VC, "a turn from X to Y needs 16 tokens, had 8");
    expect_line(rig, 73, 4, X_MINUS, ESCAPE_VC,
                "in cycle 71, when it chose, and the VC has 16 now");
    expect_line(rig, 74, 4, X_MINUS, ESCAPE_VC, "granted port Y+");
    rig_free(rig);
}

/* Node 4's own packet holds Y- until 66. Node 7's full packet waits for that on VC 0, and then has
 * the input's only transfer until 98. Its next packet is present on VC 1 from 70. */
TEST(a_busy_transfer_is_named)
{
    struct rig *rig =
        rig_new(WITH_PINS, "0,4,1," EIGHT_CHUNKS "\n0,7,1," EIGHT_CHUNKS "\n60,7,1," ONE_CHUNK,
                "dims=3mx3mx1 transfers=1");
    expect_line(rig, 80, 4, Y_PLUS, 1, "every transfer of input Y+ is busy");
    rig_free(rig);
}

/* Two packets for Y- wait on VCs 0 and 1 of one input until the port is free in 65. */
TEST(the_vc_that_an_input_preferred_is_named)
{
    struct rig *rig =
        rig_new(WITH_PINS, "0,4,1," EIGHT_CHUNKS "\n30,7,1,1\n34,7,1,1\n", "dims=3mx3mx1");
    expect_line(rig, 67, 4, Y_PLUS, 0, "granted port Y-");
    expect_line(rig, 67, 4, Y_PLUS, 1, "requested for VC 0 (dynamic) instead");
    rig_free(rig);
}

/* A small packet is in Y+'s only dynamic VC, and a full one has X+ from 45 to 76. The host takes
 * the FIFOs of their links in turn: 2, 4, and then 0. */
TEST(a_deferred_port_is_named)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,5,1\n10,0,1," EIGHT_CHUNKS "\n50,0,6,1\n",
                              "dims=5x3x1 link_delay=500 dynamic_vcs=1");
    expect_line(rig, 60, 0, FIFO_0, 0, "Y+ is deferred and has no empty VC (SPEC O1)");
    rig_free(rig);
}

/* Small packets leave both dynamic VCs of X+ a room of 1, at nodes 0 and 5. Two for (1,1) so go by
 * node 5, where the first takes the escape VC and the second would start in 541. */
TEST(a_refused_merge_is_named)
{
    struct rig *rig = rig_new(WITH_PINS, "0,5,6,1\n0,5,6,1\n0,0,1,1\n0,0,1,1\n20,0,6,1\n30,0,6,1\n",
                              "dims=5x3x1 link_delay=500 buffer_tokens=16 inject_fifos=1");
    expect_line(rig, 541, 5, Y_MINUS, 1, "merging into X+ needs a room of 2 (SPEC O2)");
    rig_free(rig);
}

TEST(the_packet_of_a_start_has_the_hints_that_it_chose_by)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,4,1", "dims=3x3x1");
    expect_line(rig, 7, 0, FIFO_0, 0, "granted port X+");
    assert_int_equal(model_queue_packet(rig->model, 0, FIFO_0, 0).header.hints,
                     1 << X_PLUS | 1 << Y_PLUS);
    rig_free(rig);
}

TEST(a_source_or_a_vc_that_the_router_lacks_has_no_queue)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,1,1", "dims=2 inject_fifos=1");
    expect_line(rig, 7, 0, FIFO_0 + 2, 0, "no such queue");
    expect_line(rig, 8, 0, X_PLUS, MAX_VCS, "no such queue");
    rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loser_is_followed_from_its_arrival_to_its_start),
        cmocka_unit_test(a_request_one_cycle_behind_another_is_dropped),
        cmocka_unit_test(a_lack_of_tokens_is_told_with_the_count_at_the_time_of_the_choice),
        cmocka_unit_test(a_busy_transfer_is_named),
        cmocka_unit_test(the_vc_that_an_input_preferred_is_named),
        cmocka_unit_test(a_deferred_port_is_named),
        cmocka_unit_test(a_refused_merge_is_named),
        cmocka_unit_test(the_packet_of_a_start_has_the_hints_that_it_chose_by),
        cmocka_unit_test(a_source_or_a_vc_that_the_router_lacks_has_no_queue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
