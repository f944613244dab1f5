#include "model/common/random.h"
#include "tests/support/ideal_network.h"

/* Where all of a node's packets go. */
static int destination_of(const char *dims, const char *traffic, int node)
{
    struct ideal *ideal = ideal_new("dims=%s traffic=%s load=6 warmup=0 cycles=100", dims, traffic);
    ideal_run(ideal, NEVER);
    int destination = NO_NODE;
    for (const struct taken *taken = ideal->taken; taken < ideal->taken + ideal->count; taken++) {
        if (taken->packet.source != node)
            continue;
        assert_true(destination == NO_NODE || destination == taken->destination);
        destination = taken->destination;
    }
    ideal_free(ideal);
    return destination;
}

TEST(bit_patterns_rearrange_the_id)
{
    /* 0x31 is 110 001. */
    assert_int_equal(destination_of("4x4x4", "bitcomp", 0x31), 0x0e);   /* 001 110 */
    assert_int_equal(destination_of("4x4x4", "bitrev", 0x31), 0x23);    /* 100 011 */
    assert_int_equal(destination_of("4x4x4", "shuffle", 0x34), 0x29);   /* 110 100 to 101 001 */
    assert_int_equal(destination_of("4x4x4", "transpose", 0x32), 0x16); /* 110 010 to 010 110 */
}

TEST(shifts_add_to_each_coordinate_and_wrap)
{
    int from = 6 + 8 * (4 + 5 * 1);
    assert_int_equal(destination_of("8x5x2", "tornado", from), 1 + 8 * (1 + 5 * 1));
    assert_int_equal(destination_of("8x5x2", "neighbor", from), 7 + 8 * (0 + 5 * 0));
    assert_int_equal(destination_of("8x5x2", "shift:-7,12,0", from), 7 + 8 * (1 + 5 * 1));
}

TEST(every_node_sends_to_the_hot_spot_and_so_does_the_hot_spot)
{
    for (int node = 0; node < 6; node++)
        assert_int_equal(destination_of("3x2", "hotspot:1,1,0", node), 4);
}

TEST(every_steady_pattern_sends_a_lone_node_to_itself)
{
    const char *patterns[] = {"uniform", "transpose", "bitrev",   "bitcomp",     "shuffle",
                              "tornado", "neighbor",  "randperm", "shift:1,2,3", "hotspot:0"};
    for (size_t index = 0; index < sizeof patterns / sizeof *patterns; index++)
        assert_int_equal(destination_of("1", patterns[index], 0), 0);
}

TEST(randperm_is_a_permutation_that_the_seed_picks)
{
    unsigned reached = 0;
    int same_with_other_seed = 0;
    for (int node = 0; node < 30; node++) {
        int destination = destination_of("5x3x2", "randperm", node);
        reached |= 1U << (unsigned)destination % 32;
        same_with_other_seed += destination == destination_of("5x3x2", "randperm seed=2", node);
    }
    assert_int_equal(reached, (1U << 30) - 1);
    assert_true(same_with_other_seed < 8);
}

TEST(permutations_of_any_size_reach_every_value_once)
{
    for (int size = 1; size <= 300; size++) {
        bool reached[300] = {false};
        for (int index = 0; index < size; index++) {
            int value = random_permute(random_draw(1, STREAM_ROUND, size, 0), size, index);
            assert_in_range(value, 0, (unsigned)size - 1);
            assert_false(reached[value]);
            reached[value] = true;
        }
    }
}

TEST(a_permutation_says_nothing_about_which_value_follows_which)
{
    enum { SIZE = 7, EXPECTED = 1000, KEYS = EXPECTED * SIZE * (SIZE - 1) };
    int pairs[SIZE][SIZE] = {0};
    for (int count = 0; count < KEYS; count++) {
        struct draw key = random_draw(1, STREAM_ROUND, 0, (uint64_t)count);
        pairs[random_permute(key, SIZE, 0)][random_permute(key, SIZE, 1)]++;
    }
    for (int first = 0; first < SIZE; first++)
        for (int second = 0; second < SIZE; second++)
            assert_near(pairs[first][second], first == second ? 0 : EXPECTED, 5 * sqrt(EXPECTED));
}

TEST(uniform_traffic_reaches_every_node_alike_its_source_too)
{
    struct ideal *ideal = ideal_new("dims=3x2 link_bytes=32 chunks=1 load=1 warmup=0 cycles=6000");
    ideal_run(ideal, NEVER);
    int pairs[6 * 6] = {0};
    for (int index = 0; index < ideal->count; index++)
        pairs[6 * ideal->taken[index].packet.source + ideal->taken[index].destination]++;
    for (int pair = 0; pair < 36; pair++)
        assert_near(pairs[pair], 1000, 5 * sqrt(1000));
    ideal_free(ideal);
}

TEST(each_round_of_alltoall_goes_to_all_the_others_in_a_new_order)
{
    enum { NODES = 30, ROUNDS = 3 };
    struct ideal *ideal = ideal_new("dims=5x3x2 traffic=alltoall packets=3 priority_share=20");
    ideal_run(ideal, NEVER);
    assert_int_equal(ideal->count, NODES * (NODES - 1) * ROUNDS);

    unsigned reached[NODES][ROUNDS] = {0};
    int order[ROUNDS][NODES - 1] = {0};
    for (const struct taken *taken = ideal->taken; taken < ideal->taken + ideal->count; taken++) {
        int index = (int)(taken->packet.id / NODES);
        reached[taken->packet.source][index / (NODES - 1)] |= 1U << taken->destination;
        if (taken->packet.source == 0)
            order[index / (NODES - 1)][index % (NODES - 1)] = taken->destination;
    }
    for (int node = 0; node < NODES; node++)
        for (int round = 0; round < ROUNDS; round++)
            assert_int_equal(reached[node][round], (1U << NODES) - 1 - (1U << node));
    assert_memory_not_equal(order[0], order[1], sizeof order[0]);
    ideal_free(ideal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bit_patterns_rearrange_the_id),
        cmocka_unit_test(shifts_add_to_each_coordinate_and_wrap),
        cmocka_unit_test(every_node_sends_to_the_hot_spot_and_so_does_the_hot_spot),
        cmocka_unit_test(every_steady_pattern_sends_a_lone_node_to_itself),
        cmocka_unit_test(randperm_is_a_permutation_that_the_seed_picks),
        cmocka_unit_test(permutations_of_any_size_reach_every_value_once),
        cmocka_unit_test(a_permutation_says_nothing_about_which_value_follows_which),
        cmocka_unit_test(uniform_traffic_reaches_every_node_alike_its_source_too),
        cmocka_unit_test(each_round_of_alltoall_goes_to_all_the_others_in_a_new_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
