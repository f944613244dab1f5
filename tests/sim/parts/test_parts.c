/* However a network is cut among threads, every result is the same. So is it with --rtl-nodes. */
#include <stdlib.h>

#include "model/common/random.h"
#include "tests/support/runs.h"

static void expect_same_for_any_threads(torus_status status, const char *arguments)
{
    char *alone = strdup(torus((int)status, "%s --json --threads 1", arguments).out);
    static const int counts[] = {2, 3, 7};
    for (size_t at = 0; at < sizeof counts / sizeof *counts; at++)
        assert_string_equal(torus((int)status, "%s --json --threads %d", arguments, counts[at]).out,
                            alone);
    free(alone);
}

#define PICK(...)                                                                                  \
    pick(seed, __LINE__, (const char *[]){__VA_ARGS__},                                            \
         sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))

static const char *pick(uint64_t seed, int stream, const char *const *choices, int count)
{
    return choices[random_below(random_draw(seed, stream, 0, 0).word[0], count)];
}

TEST(random_networks_give_the_same_results)
{
    for (uint64_t seed = 1; seed <= 24; seed++) {
        char arguments[PATH_MAX];
        assert_ok(path_format(
            arguments,
            "sim --seed %d --dims %s --link-bytes %s --link-delay %s %s %s %s %s --check %s",
            (int)seed, PICK("4x2x2", "3x3x2", "7x2", "2x2x4m", "5x3"), PICK("4", "8", "32"),
            PICK("1", "1", "2", "9"),
            PICK("--load 2 --cycles 600", "--load 0.01 --cycles 5000", "--traffic alltoall",
                 "--traffic hotspot:1,1,0 --hot-share 50 --background-load 0.4 --warmup 0 --cycles "
                 "900"),
            PICK("", "--link reliable", "--link reliable --bit-error-rate 3e-4"),
            PICK("", "--vc-policy iodet",
                 "--routing mixed --priority-share 20 --malformed-share 5"),
            PICK("--chunks 1", "--chunks 1-8 --deposit-share 30",
                 "--dead-node 1,0,0 --receiver-duty 60"),
            PICK("quick", "all")));
        expect_same_for_any_threads(TORUS_OK, arguments);
    }
}

TEST(the_guards_flags_cross_the_cuts)
{
    expect_same_for_any_threads(TORUS_OK,
                                "sim --dims 8 --traffic hotspot:0 --load 1 --cycles 30000");
    expect_same_for_any_threads(
        TORUS_OK, "sim --dims 8 --traffic hotspot:0 --load 1 --cycles 30000 --link reliable");
}

TEST(a_deadlock_and_a_failed_link_are_reported_alike)
{
    expect_same_for_any_threads(TORUS_DEADLOCK, "sim --break-rule no-bubble --dims 8 --load 2 "
                                                "--routing deterministic --traffic shift:2,0,0 "
                                                "--inject-share 100");
    expect_same_for_any_threads(
        TORUS_VIOLATION, "sim --dims 4x2 --link reliable --bit-error-rate 0.05 --cycles 100000");
}

TEST(idle_cycles_are_still_skipped)
{
    put_file("far.csv", "cycle,source,destination,bytes\n0,0,7,1\n900000000000,7,0,1\n");
    expect_same_for_any_threads(TORUS_OK, "sim --dims 8 --trace far.csv");
}

TEST(the_rtl_is_cut_too)
{
    expect_same_for_any_threads(TORUS_OK,
                                "cosim --dims 3x2x2 --load 2 --chunks 1-8 --warmup 0 --cycles 200");
    expect_same_for_any_threads(TORUS_OK,
                                "sim --engine rtl --dims 4x2 --link-delay 3 --traffic alltoall");
    expect_random_lockstep("--threads 3", 7, 6);
}

TEST(recordings_are_the_same)
{
    torus(TORUS_OK,
          "sim --dims 3x3 --link reliable --bit-error-rate 1e-3 --cycles 300 --record a.rec");
    torus(TORUS_OK, "sim --dims 3x3 --link reliable --bit-error-rate 1e-3 --cycles 300 --record "
                    "b.rec --threads 4");
    torus(TORUS_OK, "diff a.rec b.rec");
}

TEST(more_threads_than_nodes_are_not_started)
{
    expect_same_for_any_threads(TORUS_OK, "sim --dims 2");
    assert_contains(torus(TORUS_BAD_INPUT, "sim --threads 0").err, "1 to 1024");
}

static void expect_models_digest(const char *box, const char *work)
{
    json_t *model = json_loads(torus(TORUS_OK, "sim --json %s", work).out, 0, NULL);
    assert_contains(expect_lockstep("--rtl-nodes %s %s", box, work),
                    json_string_value(json_object_get(model, "digest")));
    json_decref(model);
}

TEST(a_box_of_rtl_agrees_with_the_model_around_it)
{
    expect_models_digest("0,0,0:1,1,1",
                         "--dims 8x8x8 --load 1 --chunks 1-8 --warmup 0 --cycles 500");
    expect_models_digest("3,2,2:2,2,1", "--dims 5x5x4 --load 1 --routing mixed --sender-duty 60 "
                                        "--receiver-duty 50 --malformed-share 5 --link-delay 4 "
                                        "--warmup 0 --cycles 500 --threads 4");
    expect_models_digest("1,1", "--dims 4x4 --dead-node 1,0 --traffic alltoall --packets 4");
}

TEST(the_box_is_named_in_the_results)
{
    const char *json = expect_lockstep("--rtl-nodes '(1,1,1) : (0,2,1)' --cycles 100 --warmup 0");
    assert_contains(json, "\"rtl_nodes\": \"0,1,1:1,2,1\"");
    assert_contains(torus(TORUS_OK, "cosim --rtl-nodes 3 --cycles 100 --warmup 0").out,
                    "every pin of the nodes 3,0,0:3,0,0");
}

TEST(a_box_that_cannot_be_run_is_refused)
{
    assert_contains(torus(TORUS_BAD_INPUT, "cosim --rtl-nodes 0,0,0:4,0,0").err,
                    "is not inside 4x4x4");
    assert_contains(torus(TORUS_BAD_INPUT, "cosim --rtl-nodes 0,0,0-1,1,1").err, "X,Y,Z:X,Y,Z");
    assert_contains(torus(TORUS_BAD_INPUT, "cosim --rtl-nodes 0 --check rules").err, "check = all");
    assert_contains(torus(TORUS_BAD_INPUT, "cosim --rtl-nodes 0 --record a.rec").err, "record");
    put_file("box.ini", "rtl_nodes = 0,0,0:1,1,1\n");
    torus(TORUS_OK, "sim --config box.ini --cycles 100");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_networks_give_the_same_results),
        cmocka_unit_test(the_guards_flags_cross_the_cuts),
        cmocka_unit_test(a_deadlock_and_a_failed_link_are_reported_alike),
        cmocka_unit_test(idle_cycles_are_still_skipped),
        cmocka_unit_test(the_rtl_is_cut_too),
        cmocka_unit_test(recordings_are_the_same),
        cmocka_unit_test(more_threads_than_nodes_are_not_started),
        cmocka_unit_test(a_box_of_rtl_agrees_with_the_model_around_it),
        cmocka_unit_test(the_box_is_named_in_the_results),
        cmocka_unit_test(a_box_that_cannot_be_run_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
