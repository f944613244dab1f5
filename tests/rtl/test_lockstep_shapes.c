/* The default router against the model, in many networks. None of them needs a compiler. */
#include <stdlib.h>

#include "tests/support/runs.h"

TEST(every_shape_agrees_from_idle_to_overload)
{
    static const char *const shapes[] = {"1x1x1", "2x2x2", "3x3x3", "5x3x2", "8x1x1", "4x4x4m"};
    for (size_t at = 0; at < sizeof shapes / sizeof *shapes; at++) {
        expect_lockstep("--dims %s --chunks 1-8 --load 0.1 --warmup 0 --cycles 1000", shapes[at]);
        expect_lockstep("--dims %s --chunks 1-8 --load 6 --warmup 0 --cycles 700", shapes[at]);
    }
}

TEST(a_whole_midplane_agrees)
{
    expect_lockstep("--dims 8x8x8 --chunks 1-8 --load 1.5 --warmup 0 --cycles 300");
}

TEST(coordinates_of_eight_bits_agree)
{
    put_file("far.csv", "cycle,source,destination,bytes\n0,255,0,1\n0,200,71,1\n0,127,255,1\n");
    expect_lockstep("--dims 1x256 --trace far.csv");
}

TEST(slow_receivers_back_up_the_network_alike)
{
    expect_lockstep(
        "--dims 2x2x2 --chunks 1-8 --load 3 --receiver-duty 5 --warmup 0 --cycles 1500");
}

TEST(finite_work_agrees)
{
    expect_lockstep("--dims 3x3x2 --traffic alltoall --packets 3 --chunks 1-8");
}

TEST(lines_are_filled_alike)
{
    const char *json = expect_lockstep("--dims 4x3x2m --traffic linefill --packets 5 --chunks 1-8");
    assert_true(json_figure(json, "packets_deposited") > 0);
}

TEST(detours_and_relays_agree)
{
    const char *json = expect_lockstep("--dims 4x3x2 --traffic alltoall --chunks 1-8 "
                                       "--dead-link 0,0,0:+x --dead-node 2,1,1 --dead-node 0,1,0");
    assert_true(json_figure(json, "packets_relayed") > 0);
}

/* No head is starved before two ticks, of 8 x 33 cycles for each node of the longest ring. */
TEST(starved_heads_are_served_alike)
{
    static const char *const networks[] = {
        "8 --routing deterministic",
        "3x4m --routing mixed --chunks 1-8 --link-delay 3",
        "3x2x2 --chunks 1,8 --priority-share 10 --deposit-share 20",
    };
    for (size_t at = 0; at < sizeof networks / sizeof *networks; at++) {
        const char *json = expect_lockstep(
            "--traffic hotspot:1 --load 1 --warmup 0 --cycles 6000 --dims %s", networks[at]);
        assert_true(json_figure(json, "inject_wait_max") > 2 * 8 * 33 * 3);
    }
}

TEST(random_networks_agree)
{
    expect_random_lockstep("", 1, 30);
}

TEST(each_engine_alone_gives_the_same_results_and_recording)
{
    static const char work[] =
        "--dims 3x2x2 --chunks 1-8 --load 2 --warmup 100 --cycles 500 --json";
    json_t *fast = json_loads(torus(TORUS_OK, "sim %s", work).out, 0, NULL);
    json_object_del(fast, "settings");
    json_object_del(fast, "rtl_engine");
    char *results = json_dumps(fast, 0);
    assert_json_has(torus(TORUS_OK, "sim %s --record model.rec", work).out, results);
    assert_json_has(torus(TORUS_OK, "sim %s --check all", work).out, results);
    assert_json_has(torus(TORUS_OK, "sim %s --engine rtl --record rtl.rec", work).out, results);
    assert_json_has(torus(TORUS_OK, "cosim %s", work).out, results);
    torus(TORUS_OK, "diff model.rec rtl.rec");
    torus(TORUS_OK, "sim %s --seed 2 --record other.rec", work);
    torus(TORUS_MISMATCH, "diff other.rec rtl.rec");
    free(results);
    json_decref(fast);
}

/* SPEC Z2, with B = 32 and a hop of 3 + 1 + L */
TEST(an_idle_hop_of_the_rtl_takes_five_cycles)
{
    for (int hops = 0; hops <= 4; hops++) {
        char trace[64];
        snprintf(trace, sizeof trace, "cycle,source,destination,bytes\n0,0,%d,240\n", hops);
        put_file("one.csv", trace);
        const char *json = torus(TORUS_OK, "sim --engine rtl --dims 8 --trace one.csv --json").out;
        assert_int_equal(json_figure(json, "latency_max"), 2 * 32 + 5 + hops * 5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_shape_agrees_from_idle_to_overload),
        SCRATCH_TEST(a_whole_midplane_agrees),
        SCRATCH_TEST(coordinates_of_eight_bits_agree),
        SCRATCH_TEST(slow_receivers_back_up_the_network_alike),
        SCRATCH_TEST(finite_work_agrees),
        SCRATCH_TEST(lines_are_filled_alike),
        SCRATCH_TEST(detours_and_relays_agree),
        SCRATCH_TEST(starved_heads_are_served_alike),
        SCRATCH_TEST(random_networks_agree),
        SCRATCH_TEST(each_engine_alone_gives_the_same_results_and_recording),
        SCRATCH_TEST(an_idle_hop_of_the_rtl_takes_five_cycles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
