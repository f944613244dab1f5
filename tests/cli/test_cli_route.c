#include "tests/support/runs.h"

TEST(route_gives_the_hints_and_the_path_with_the_longest_dimension_first)
{
    assert_json_has(program_run("route --dims 4x8x4 --from 0,0,0 --to 1,6,0 --json", 0).out,
                    "{'hints': '100100', 'path': [[0,0,0], [0,7,0], [0,6,0], [1,6,0]]}");
    assert_json_has(program_run("route --dims 3 --from 1 --to 0 --hints plus --json", 0).out,
                    "{'hints': '100000', 'path': [[1,0,0], [2,0,0], [0,0,0]]}");
    assert_json_has(program_run("route --from 1,1,1 --to 1,1,1 --json", 0).out,
                    "{'hints': '000000', 'path': [[1,1,1]]}");
}

TEST(route_gives_the_idle_latency_of_spec_z2)
{
    /* 2 * 32 + 5 + 3 * (3 + 4 + 2) */
    assert_contains(
        program_run("route --from 0,0,0 --to 1,1,1 --link-bytes 2 --chunks 2 --link-delay 2", 0)
            .out,
        "96 cycles");
}

TEST(route_gives_the_idle_latency_of_spec_k16_in_nanoseconds_too)
{
    /* 3 * 32 + 4 + 5 * 15 cycles at 175 MHz. */
    const char *arguments = "route --preset bgl --chunks 1 --from 0,0,0 --to 1,2,2";
    assert_json_has(torus(0, "%s --json", arguments).out, "{'latency': 175, 'latency_ns': 1000.0}");
    assert_contains(program_run(arguments, 0).out, "175 cycles (1000.0 ns)");
}

TEST(a_dead_link_sends_a_packet_the_long_way_round)
{
    assert_json_has(
        program_run("route --dims 5 --dead-link 1:-x --from 0 --to 2 --json", 0).out,
        "{'hints': '010000', 'path': [[0,0,0], [4,0,0], [3,0,0], [2,0,0]], 'relays': []}");
}

TEST(a_dead_corner_takes_a_relay_and_the_model_takes_as_long_as_route_says)
{
    /* Two legs of 2 * 32 + 5 + 5 cycles, and one between them. */
    const char *network = "--dims 4x4 --dead-node 1,0";
    assert_json_has(torus(0, "route %s --from 0,0 --to 1,1 --json", network).out,
                    "{'path': [[0,0,0], [0,1,0], [1,1,0]], 'relays': [[0,1,0]], 'latency': 149}");
    assert_contains(torus(0, "route %s --from 0,0 --to 1,1", network).out, "2 hops and 1 relay");
    put_file("t.csv", "0,0,5,240\n");
    assert_json_has(torus(0, "sim %s --trace t.csv --json", network).out,
                    "{'latency_max': 149, 'packets_relayed': 1, 'token_hops': 16}");
}

TEST(route_gives_the_vcs_of_each_hop)
{
    /* (1,2) has the id 17, which folds to 0 in one bit. The third dynamic VC is VC 4. */
    const char *route = "route --dims 8x8 --dynamic-vcs 4 --from 0,0 --to 1,2 --json --vc-policy";
    assert_json_has(torus(0, "%s any", route).out, "{'vcs': null}");
    assert_json_has(torus(0, "%s iodet", route).out, "{'vcs': [[1], [4], [4]]}");
    assert_json_has(torus(0, "%s voqnet", route).out, "{'vcs': [[17], [17], [17]]}");
    assert_json_has(torus(0, "%s xoradap --vc-groups 2", route).out,
                    "{'vcs': [[0,1], [0,1], [0,1]]}");
}

TEST(a_remark_is_made_only_where_it_holds)
{
    const char *route = "route --dims 8x8 --from 0,0 --to 1,2";
    assert_contains(torus(0, "%s", route).out, "in any order");
    assert_null(strstr(torus(0, "%s --dynamic-vcs 0", route).out, "in any order"));
    assert_contains(torus(0, "%s --dead-node 0,1", route).out, "between these two nodes");
    assert_contains(torus(0, "%s --dynamic-vcs 4 --vc-policy iodet", route).out, "skip 2 and 3");
    assert_null(strstr(torus(0, "%s --vc-policy iodet", route).out, "skip"));
    assert_null(strstr(torus(0, "%s --vc-policy voqnet", route).out, "skip"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(route_gives_the_hints_and_the_path_with_the_longest_dimension_first),
        SCRATCH_TEST(route_gives_the_idle_latency_of_spec_z2),
        SCRATCH_TEST(route_gives_the_idle_latency_of_spec_k16_in_nanoseconds_too),
        SCRATCH_TEST(a_dead_link_sends_a_packet_the_long_way_round),
        SCRATCH_TEST(a_dead_corner_takes_a_relay_and_the_model_takes_as_long_as_route_says),
        SCRATCH_TEST(route_gives_the_vcs_of_each_hop),
        SCRATCH_TEST(a_remark_is_made_only_where_it_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
