/* Source queues under a VC policy, and reception groups. */
#include "tests/support/ideal_network.h"

#define RING "dims=8 load=1 warmup=0 cycles=8000 "

TEST(each_class_has_its_own_fifos_and_uses_them_all)
{
    struct ideal *ideal = ideal_new(RING "vc_policy=xoradap dynamic_vcs=4 vc_groups=2");
    ideal_run(ideal, NEVER);
    unsigned fifos_of_group[2] = {0};
    for (const struct taken *taken = ideal->taken; taken < ideal->taken + ideal->count; taken++)
        fifos_of_group[__builtin_parity((unsigned)taken->destination)] |= 1U << taken->fifo;
    assert_int_equal(fifos_of_group[0], 1 << 0 | 1 << 2 | 1 << 4);
    assert_int_equal(fifos_of_group[1], 1 << 1 | 1 << 3 | 1 << 5);
    ideal_free(ideal);
}

TEST(classes_share_queues_where_fifos_are_fewer)
{
    struct ideal *ideal = ideal_new(RING "vc_policy=dbbm dynamic_vcs=8 inject_fifos=3");
    ideal_run(ideal, NEVER);
    assert_true(ideal->count > 1000);
    for (const struct taken *taken = ideal->taken; taken < ideal->taken + ideal->count; taken++)
        assert_int_equal(taken->fifo, taken->destination % 3);
    ideal_free(ideal);
}

static struct results with_fifo_0_blocked(const char *policy)
{
    struct ideal *ideal = ideal_new(RING "dynamic_vcs=4 inject_fifos=4 %s", policy);
    ideal->open = ALL_FIFOS - 1;
    struct results results = ideal_run(ideal, NEVER);
    ideal_free(ideal);
    return results;
}

TEST(a_blocked_class_holds_up_no_other_as_one_queue_would)
{
    const double offered = 8 * 8000 / 32.0;
    struct results split = with_fifo_0_blocked("vc_policy=dbbm");
    struct results whole = with_fifo_0_blocked("routing=deterministic");
    assert_near(split.packets_injected, 0.75 * offered, 4 * sqrt(offered));
    assert_true((double)whole.packets_injected < 0.1 * offered);
    assert_int_equal(split.packets_injected + split.packets_unsent,
                     whole.packets_injected + whole.packets_unsent);
}

TEST(a_class_that_a_pattern_never_fills_is_not_searched_for)
{
    struct ideal *ideal =
        ideal_new("dims=8 traffic=shift:1 cycles=1e12 vc_policy=dbbm dynamic_vcs=4 inject_fifos=4");
    assert_int_equal(workload_next_take(ideal->workload, 0, 0, ALL_FIFOS & ~2U), NEVER);
    assert_true(workload_next_take(ideal->workload, 0, 0, 2) < NEVER);
    ideal_free(ideal);
}

/* Gives the share of packets in group 1. */
static double group_share(const char *words)
{
    struct ideal *ideal = ideal_new(RING "%s", words);
    ideal_run(ideal, NEVER);
    unsigned groups_of_flow[8][8] = {0};
    double share = 0;
    for (const struct taken *taken = ideal->taken; taken < ideal->taken + ideal->count; taken++) {
        const struct header *header = &taken->packet.header;
        unsigned *groups = &groups_of_flow[taken->packet.source][taken->destination];
        *groups |= header->dynamic ? 0 : 1U << header->group;
        assert_int_not_equal(*groups, 3);
        share += header->group / (double)ideal->count;
    }
    ideal_free(ideal);
    return share;
}

TEST(twelve_reception_fifos_get_both_groups_and_an_ordered_flow_keeps_to_one)
{
    assert_near(group_share("receive_fifos=12"), 0.5, 0.05);
    assert_near(group_share("receive_fifos=12 routing=deterministic"), 0.5, 0.15);
    assert_near(group_share("receive_fifos=6 routing=mixed"), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_class_has_its_own_fifos_and_uses_them_all),
        cmocka_unit_test(classes_share_queues_where_fifos_are_fewer),
        cmocka_unit_test(a_blocked_class_holds_up_no_other_as_one_queue_would),
        cmocka_unit_test(a_class_that_a_pattern_never_fills_is_not_searched_for),
        cmocka_unit_test(twelve_reception_fifos_get_both_groups_and_an_ordered_flow_keeps_to_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
