#include "fault_sets.h"

TEST(a_damaged_midplane_delivers_every_pair)
{
    struct fault_sets sets = {{8, 8, 8}, 10, 3, ""};
    assert_true(expect_pairs_delivered_or_listed(sets, 1).delivered >= 509 * 508);
}

TEST(shattered_networks_deliver_or_list_every_pair_under_the_checkers)
{
    const struct fault_sets sets[] = {
        {{5, 4, 1}, 24, 3, "--check all --link-bytes 32"},
        {{2, 3, 3}, 36, 3, "--check all --link-bytes 32 --routing mixed --priority-share 20"},
        {{3, 6, 1}, 20, 3, "--check all --link-bytes 32 --vc-policy xordet --chunks 1-8"},
        {{6, 6, 1}, 40, 4, "--preset noc --buffer-tokens 16 --hints plus"},
    };
    for (size_t index = 0; index < sizeof sets / sizeof *sets; index++) {
        struct fault_totals totals = expect_pairs_delivered_or_listed(sets[index], 15);
        assert_true(totals.relayed > 0 && totals.unreachable > 0);
    }
}

TEST(the_report_names_the_nodes_that_are_cut_off)
{
    /* Nodes 1 and 2 lose the five others, in both directions. */
    const char *report =
        program_run("sim --dims 8 --traffic alltoall --dead-node 0 --dead-link 2:+x", 0).out;
    assert_contains(report, "1 dead link, 1 dead node");
    assert_contains(report, "0 packets relayed, 20 unreachable");
    assert_contains(report, "CUT OFF");
    assert_contains(report, "2 nodes: (1,0,0) (2,0,0)\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_damaged_midplane_delivers_every_pair),
        SCRATCH_TEST(shattered_networks_deliver_or_list_every_pair_under_the_checkers),
        SCRATCH_TEST(the_report_names_the_nodes_that_are_cut_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
