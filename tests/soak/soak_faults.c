/* All-to-all on more and larger faulty networks than the tests have time for. */
#include "tests/cli/fault_sets.h"

static void soak(struct fault_sets sets, unsigned count)
{
    struct fault_totals totals = expect_pairs_delivered_or_listed(sets, count);
    print_message("%u sets: %.0f packets delivered, %.0f of them relayed; %.0f unreachable\n",
                  count, totals.delivered, totals.relayed, totals.unreachable);
    assert_true(totals.relayed > 0);
}

TEST(midplanes_with_up_to_10_dead_links_and_3_dead_nodes)
{
    soak((struct fault_sets){{8, 8, 8}, 10, 3, ""}, 100);
}

/* So few faults hardly ever cut a node off a midplane. These do. */
TEST(small_networks_that_lose_up_to_three_quarters_of_their_links)
{
    soak((struct fault_sets){{4, 4, 4}, 144, 8, "--check all --link-bytes 32 --routing mixed"},
         100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(midplanes_with_up_to_10_dead_links_and_3_dead_nodes),
        SCRATCH_TEST(small_networks_that_lose_up_to_three_quarters_of_their_links),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
