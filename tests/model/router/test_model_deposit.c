/* Deposit (SPEC C1 to C3). A one-chunk packet starts 7 cycles after its offer, and a hop takes 5.
 */
#include "tests/model/router/rig.h"

#define LINE "dims=5mx1x1 deposit_share=100 inject_fifos=1"

TEST(a_packet_leaves_a_copy_at_each_node_that_it_passes)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,4," ONE_CHUNK, LINE);
    assert_int_equal(rig_pins(rig, 7, 0)->trace_grant[FIFO_0], X_PLUS + 1);
    for (int node = 1; node <= 4; node++) {
        assert_int_equal(rig_pins(rig, 7 + 5 * node, node)->trace_grant[X_MINUS],
                         node < 4 ? X_PLUS + GRANT_DEPOSIT : GRANT_RECEIVE);
        const struct output_pins *pins = rig_pins(rig, 7 + 5 * node + 3, node);
        assert_int_equal(pins->receive_valid, 1 << X_MINUS);
        assert_int_equal(header_read(pins->receive_data + 8 * X_MINUS).hints,
                         node < 4 ? 1 << X_PLUS : 0);
    }
    rig_pins(rig, 40, 0);
    struct results results = workload_results(rig->workload, rig->next_cycle);
    assert_int_equal(results.packets_deposited, 3);
    assert_int_equal(results.packets_delivered, 1);
    rig_free(rig);
}

/* Node 2's full packet has node 1's only reception FIFO from 40 to 71. */
TEST(a_packet_waits_for_the_fifo_of_its_copy)
{
    struct rig *rig =
        rig_new(WITH_PINS, "0,2,1," EIGHT_CHUNKS "\n40,0,4," ONE_CHUNK, LINE " receive_fifos=1");
    expect_line(rig, 60, 1, X_MINUS, 0,
                "must leave a copy (SPEC C2), and reception FIFO 0 is busy");
    assert_int_equal(rig_next_start(rig, 1, X_MINUS), 72);
    expect_line(rig, 72, 1, X_MINUS, 0, "with a copy for reception FIFO 0 (SPEC C1)");
    rig_free(rig);
}

/* They pass node 1 in opposite directions, and both choose in cycle 10. */
TEST(two_deposits_take_turns_at_one_fifo)
{
    struct rig *rig = rig_new(WITH_PINS, "0,0,2,1\n0,2,0,1\n", LINE " receive_fifos=1");
    expect_line(rig, 12, 1, X_MINUS, 0, "lost reception FIFO 0 to input X+");
    assert_int_equal(rig_pins(rig, 12, 1)->trace_grant[X_PLUS], X_MINUS + GRANT_DEPOSIT);
    assert_int_equal(rig_next_start(rig, 1, X_MINUS), 16);
    rig_free(rig);
}

/* In cycle 10 a deposit at input X+ of node 1, a packet for node 1 at input X-, and node 1's own
 * packet for X- all choose. The deposit wins the FIFO and loses the port. */
TEST(a_fifo_grants_nothing_if_its_winner_loses_the_port)
{
    struct rig *rig =
        rig_new(WITH_PINS, "0,2,0,1\n0,0,1,1\n5,1,0,1\n", LINE " receive_fifos=1 inject_share=100");
    const struct output_pins *pins = rig_pins(rig, 12, 1);
    assert_int_equal(pins->trace_grant[FIFO_0], X_MINUS + 1);
    assert_int_equal(pins->trace_grant[X_PLUS], 0);
    assert_int_equal(pins->trace_grant[X_MINUS], 0);
    assert_int_equal(rig_next_start(rig, 1, X_MINUS), 14);
    rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packet_leaves_a_copy_at_each_node_that_it_passes),
        cmocka_unit_test(a_packet_waits_for_the_fifo_of_its_copy),
        cmocka_unit_test(two_deposits_take_turns_at_one_fifo),
        cmocka_unit_test(a_fifo_grants_nothing_if_its_winner_loses_the_port),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
