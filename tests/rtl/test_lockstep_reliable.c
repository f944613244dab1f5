/* Reliable links, with and without bit errors: IBM's router, and a wide one with every option. */
#include "tests/support/runs.h"

#define WIDE "--link reliable --inject-fifos 2 --receive-fifos 2 "

static void expect_retries(const char *json)
{
    assert_true(json_figure(json, "retries") > 0);
}

TEST(ibms_router_agrees)
{
    const char *json = expect_lockstep("--preset bgl --dims 3x2x2 --traffic alltoall --chunks 1-8");
    assert_json_has(json, "{'retries': 0}");
    expect_random_lockstep("--preset bgl --bit-error-rate 2e-4 --cycles 2500", 4, 8);
}

/* SPEC K16, with B = 256 and a hop of 6 + 8 + 1 */
TEST(ibms_router_takes_15_cycles_a_hop)
{
    put_file("one.csv", "cycle,source,destination,bytes\n0,0,3,240\n");
    const char *json = expect_lockstep("--preset bgl --dims 8 --trace one.csv");
    assert_int_equal(json_figure(json, "latency_max"), 3 * 256 + 4 + 3 * 15);
}

static int cycles_of_exchange(int packets)
{
    return (int)json_figure(
        expect_lockstep("--preset bgl --dims 2m --traffic alltoall --packets %d", packets),
        "cycles");
}

TEST(ibms_link_carries_a_packet_each_way_in_270_cycles)
{
    assert_int_equal(cycles_of_exchange(40) - cycles_of_exchange(20), 20 * 270);
}

TEST(wide_links_agree)
{
    expect_random_lockstep(WIDE, 5, 5);
    expect_random_lockstep(WIDE "--bit-error-rate 3e-4", 6, 12);
}

/* A packet may be corrupted, and run on poisoned, long before it reaches the box or a cut. */
TEST(errors_reach_across_cuts_and_into_a_box_of_rtl)
{
    const char *work = "--dims 6x4 --load 0.2 --bit-error-rate 5e-4 --warmup 0 --cycles 2000";
    expect_retries(expect_lockstep(WIDE "%s --threads 5", work));
    expect_retries(expect_lockstep(WIDE "%s --rtl-nodes 2,1:3,1", work));
}

TEST(twenty_thousand_packets_arrive_once_despite_errors)
{
    const char *json = expect_lockstep(WIDE "--dims 3x2x2 --traffic alltoall --packets 152 "
                                            "--chunks 1-4 --routing mixed --bit-error-rate 1e-4");
    assert_int_equal(json_figure(json, "packets_delivered"), 12 * 11 * 152);
    expect_retries(json);
}

TEST(the_guards_flags_survive_errors)
{
    expect_retries(expect_lockstep(WIDE "--dims 5x2 --traffic hotspot:0,0 --load 1 --routing mixed "
                                        "--chunks 1-8 --bit-error-rate 2e-4 --warmup 0 "
                                        "--cycles 8000"));
}

/* Node 1 keeps a reception FIFO busy with packets to itself, one in 32 cycles. In some phases its
 * acknowledgements to node 2 then take Y+ whenever that FIFO comes free, and a deposit needs both.
 */
TEST(periodic_traffic_does_not_lock_a_starved_head_out)
{
    enum { PERIOD = 32, PACKETS = 200, TICK = 8 * 5 * (34 + 1) };
    for (int phase = 15; phase <= 19; phase++) {
        FILE *trace = capture();
        fputs("700,0,2,8\n", trace);
        for (int at = 0; at < PACKETS; at++)
            fprintf(trace, "%d,1,1,240\n%d,2,1,8\n", PERIOD * at, PERIOD * at + phase);
        put_file("periodic.csv", printed());
        const char *json = expect_lockstep(WIDE "--dims 1x5m --routing deterministic "
                                                "--deposit-share 100 --trace periodic.csv");
        assert_true(json_figure(json, "latency_max") < 3 * TICK);
    }
}

TEST(links_across_a_gap_agree)
{
    expect_retries(expect_lockstep(
        WIDE "--dims 6x2 --traffic allreduce --bytes 8000 --algorithm doubling "
             "--link-delay 9 --bit-error-rate 3e-4 --midplane 2x2x1 --fail-node 2,0,0@300"));
}

TEST(both_engines_record_the_same_to_the_last_token)
{
    static const char work[] = WIDE "--dims 3x2 --traffic alltoall --bit-error-rate 5e-4";
    torus(TORUS_OK, "sim %s --record model.rec", work);
    torus(TORUS_OK, "sim %s --record rtl.rec --engine rtl", work);
    torus(TORUS_OK, "diff model.rec rtl.rec");
}

/* The waveform would take a second compiler run, so it goes to a folder that cannot be made. */
TEST(a_link_that_keeps_failing_is_named_and_ends_the_run)
{
    put_file("one.csv", "cycle,source,destination,bytes\n0,1,2,240\n");
    static const char *const commands[] = {"sim", "sim --engine rtl", "cosim"};
    for (size_t at = 0; at < sizeof commands / sizeof *commands; at++) {
        const char *report = torus(TORUS_VIOLATION,
                                   "%s " WIDE "--dims 3 --trace one.csv --bit-error-rate 0.5 "
                                   "--failure-dir /dev/null/no",
                                   commands[at])
                                 .out;
        assert_contains(report, "the link X+ from (1,0,0) to (2,0,0) keeps failing");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(ibms_router_agrees),
        SCRATCH_TEST(ibms_router_takes_15_cycles_a_hop),
        SCRATCH_TEST(ibms_link_carries_a_packet_each_way_in_270_cycles),
        SCRATCH_TEST(wide_links_agree),
        SCRATCH_TEST(errors_reach_across_cuts_and_into_a_box_of_rtl),
        SCRATCH_TEST(twenty_thousand_packets_arrive_once_despite_errors),
        SCRATCH_TEST(the_guards_flags_survive_errors),
        SCRATCH_TEST(periodic_traffic_does_not_lock_a_starved_head_out),
        SCRATCH_TEST(links_across_a_gap_agree),
        SCRATCH_TEST(both_engines_record_the_same_to_the_last_token),
        SCRATCH_TEST(a_link_that_keeps_failing_is_named_and_ends_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
