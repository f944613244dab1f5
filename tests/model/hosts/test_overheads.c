/* Hosts that take time for each packet, against LogP's formulas. */
#include "tests/support/ideal_network.h"
#include "tests/support/runs.h"

static double cycles_of(const char *trace, const char *flags)
{
    put_file("t.csv", trace);
    return json_figure(torus(TORUS_OK, "sim --trace t.csv --check all --json %s", flags).out,
                       "cycles");
}

/* A full packet takes 74 cycles to a neighbour (SPEC Z2), and a link for 32. */
TEST(a_message_pays_both_overheads_once_and_then_the_slowest_stage)
{
    const char *ten_packets = "0,0,1,2400\n";
    assert_int_equal(cycles_of(ten_packets, "--send-overhead 7 --receive-overhead 20"),
                     7 + 74 + 20 + 9 * 32 + 1);
    assert_int_equal(cycles_of(ten_packets, "--send-overhead 100 --receive-overhead 20"),
                     100 + 74 + 20 + 9 * 100 + 1);
    assert_int_equal(cycles_of(ten_packets, "--send-overhead 7 --receive-overhead 5000"),
                     7 + 74 + 10 * 5000 + 1);
}

TEST(all_fifos_of_a_node_share_its_host)
{
    assert_int_equal(cycles_of("0,0,1,240\n0,0,4,240\n0,0,16,240\n", "--send-overhead 50"),
                     3 * 50 + 74 + 1);
    assert_int_equal(cycles_of("0,1,0,240\n0,4,0,240\n0,16,0,240\n", "--receive-overhead 50"),
                     74 + 3 * 50 + 1);
}

TEST(a_relay_pays_them_too)
{
    const char *flags = "--dims 2mx2m --dead-link 0,0,0:+x";
    assert_int_equal(cycles_of("0,0,1,240\n",
                               phrase_of("%s --send-overhead 7 --receive-overhead 20", flags).text),
                     cycles_of("0,0,1,240\n", flags) + 2 * (7 + 20));
}

TEST(a_slow_host_bounds_the_rate_and_backs_the_network_up)
{
    for (int at = 0; at < 2; at++) {
        const char *json =
            torus(TORUS_OK,
                  "sim --traffic shift:1,0,0 --load 1 --cycles 1e5 --json --%s-overhead 128",
                  at ? "send" : "receive")
                .out;
        assert_json_has(json, "{'status': 'saturated', 'load_bound': 1.0}");
        assert_near(json_figure(json, "accepted"), 0.25, 0.001);
        assert_near(json_figure(json, "packets_unsent") / json_figure(json, "packets_injected"), 3,
                    0.4);
    }
}

/* If one source queue went before another, some packets would wait for the whole run. In the order
 * of their offers, the last waits for the three quarters that the host is behind. */
TEST(a_slow_host_starves_none_of_its_queues)
{
    const char *json =
        torus(TORUS_OK, "sim --dims 4x4 --load 1 --priority-share 10 --send-overhead 128 "
                        "--warmup 0 --cycles 4e5 --json")
            .out;
    assert_near(json_figure(json, "latency_p50"), 0.75 * 4e5 / 2, 5000);
}

TEST(the_rtl_agrees)
{
    expect_lockstep("--dims 3x2 --load 1 --chunks 1-8 --warmup 0 --cycles 1500 --send-overhead 3 "
                    "--receive-overhead 17 --receiver-duty 60 --deposit-share 30 --threads 2");
    expect_lockstep(
        "--dims 3x3 --traffic allreduce --bytes 3000 --receive-overhead 9 --rtl-nodes 1,1,0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_message_pays_both_overheads_once_and_then_the_slowest_stage),
        SCRATCH_TEST(all_fifos_of_a_node_share_its_host),
        SCRATCH_TEST(a_relay_pays_them_too),
        SCRATCH_TEST(a_slow_host_bounds_the_rate_and_backs_the_network_up),
        SCRATCH_TEST(a_slow_host_starves_none_of_its_queues),
        SCRATCH_TEST(the_rtl_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
