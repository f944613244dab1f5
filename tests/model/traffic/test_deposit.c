#include "tests/support/ideal_network.h"

TEST(linefill_sends_from_the_start_of_each_line_to_its_end_the_long_way)
{
    struct ideal *ideal = ideal_new("dims=4x3x2 traffic=linefill packets=5");
    ideal_run(ideal, NEVER);
    assert_int_equal(ideal->count, 3 * 2 * 5);
    for (const struct taken *taken = ideal->taken; taken < ideal->taken + ideal->count; taken++) {
        assert_int_equal(taken->packet.source % 4, 0);
        assert_int_equal(taken->destination, taken->packet.source + 3);
        assert_string_equal(hints_label(taken->packet.header.hints).text, "X+");
        assert_true(taken->packet.header.deposit);
    }
    ideal_free(ideal);
}

TEST(linefill_takes_the_first_axis_that_has_links)
{
    struct ideal *ideal = ideal_new("dims=1x5x2 traffic=linefill");
    ideal_run(ideal, NEVER);
    assert_int_equal(ideal->count, 2);
    assert_int_equal(ideal->taken[1].packet.source, 5);
    assert_int_equal(ideal->taken[1].destination, 9);
    ideal_free(ideal);
}

TEST(a_share_of_packets_deposit_and_keep_to_one_line_of_any_dimension)
{
    struct ideal *ideal = ideal_new("traffic=neighbor deposit_share=30 warmup=0 cycles=10000");
    struct results results = ideal_run(ideal, NEVER);
    int along[DIMENSIONS] = {0};
    for (const struct taken *taken = ideal->taken; taken < ideal->taken + ideal->count; taken++) {
        struct place from = geometry_place(&ideal->settings.network.geometry, taken->packet.source);
        int moves = 0;
        for (int axis = 0; axis < DIMENSIONS; axis++) {
            bool moved = taken->packet.header.destination[axis] != from.at[axis];
            moves += moved;
            along[axis] += moved && taken->packet.header.deposit;
        }
        assert_int_equal(moves, taken->packet.header.deposit ? 1 : DIMENSIONS);
    }
    for (int axis = 0; axis < DIMENSIONS; axis++)
        assert_near(along[axis], 0.1 * ideal->count, 4 * sqrt(0.1 * ideal->count));
    assert_int_equal(results.packets_deposited, along[0] + along[1] + along[2]);
    assert_true(isnan(results.percent_of_peak));
    ideal_free(ideal);
}

TEST(a_run_is_not_done_before_its_last_copy)
{
    struct ideal *ideal = ideal_new("dims=4 traffic=linefill");
    ideal_run(ideal, 1);
    const struct packet *packet = &ideal->taken[0].packet;
    workload_deposited(ideal->workload, packet, 2, 80);
    workload_delivered(ideal->workload, packet, 3, 3, 90);
    assert_false(workload_done(ideal->workload, 91));
    workload_deposited(ideal->workload, packet, 1, 99);
    assert_true(workload_done(ideal->workload, 100));
    assert_int_equal(workload_results(ideal->workload, 200).cycles, 100);
    ideal_free(ideal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linefill_sends_from_the_start_of_each_line_to_its_end_the_long_way),
        cmocka_unit_test(linefill_takes_the_first_axis_that_has_links),
        cmocka_unit_test(a_share_of_packets_deposit_and_keep_to_one_line_of_any_dimension),
        cmocka_unit_test(a_run_is_not_done_before_its_last_copy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
