#include <stdlib.h>

#include "tests/cli/fault_sets.h"
#include "tests/support/runs.h"

TEST(a_faulty_midplane_delivers_every_pair)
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

/* The hot spot takes a packet a cycle, and every source offers as much. The two live nodes of the
 * first row reach it through a relay, and each may have 2^18 / 9 such packets under way. Beside
 * those, a router holds 32 packets in each of 3 VCs of 4 links, and in each of 6 FIFOs. */
TEST(overloaded_relays_pause_their_sources_and_the_run_is_saturated)
{
    enum { CYCLES = 110000, RELAYED = 2 * ((1 << 18) / 9), BUFFERED = 8 * 32 * (3 * 4 + 6) };
    const char *run = "sim --json --dims 3x3 --dead-node 1,0,0 --dead-link 0,0,0:-x --load 1 "
                      "--traffic hotspot:1,2,0 --receive-fifos 1 --chunks 1 --link-bytes 32";
    char *json = strdup(torus(TORUS_OK, "%s --warmup 0 --cycles %d", run, CYCLES).out);
    assert_json_has(json, "{'status': 'saturated', 'complete': true}");
    assert_in_range(json_figure(json, "packets_delivered") - CYCLES, 0.99 * RELAYED,
                    RELAYED + BUFFERED);
    assert_string_equal(torus(TORUS_OK, "%s --warmup 0 --cycles %d --threads 3", run, CYCLES).out,
                        json);
    free(json);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_faulty_midplane_delivers_every_pair),
        SCRATCH_TEST(shattered_networks_deliver_or_list_every_pair_under_the_checkers),
        SCRATCH_TEST(the_report_names_the_nodes_that_are_cut_off),
        SCRATCH_TEST(overloaded_relays_pause_their_sources_and_the_run_is_saturated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
