/* The program under mpirun, with 2 and 4 ranks on this machine. */
#include <stdlib.h>

#include "tests/support/runs.h"

static void expect_same_on_ranks(torus_status status, const char *arguments)
{
    char *alone = strdup(program_run(arguments, (int)status).out);
    for (int ranks = 2; ranks <= 4; ranks += 2)
        assert_string_equal(program_run_on_ranks(ranks, arguments, (int)status).out, alone);
    free(alone);
}

static void expect_once(const char *text, const char *part)
{
    assert_contains(text, part);
    assert_null(strstr(strstr(text, part) + 1, part));
}

TEST(the_model_gives_the_same_results)
{
    expect_same_on_ranks(TORUS_OK, "sim --json --dims 4x3x5 --load 1 --chunks 1-8 --cycles 500");
    expect_same_on_ranks(TORUS_OK, "sim --json --dims 4x3x2 --link reliable --bit-error-rate 3e-4 "
                                   "--routing mixed --dead-node 1,1,1 --traffic alltoall "
                                   "--check all --threads 2");
}

TEST(so_does_lockstep)
{
    expect_same_on_ranks(TORUS_OK, "cosim --dims 3x2x2 --load 2 --warmup 0 --cycles 200");
    expect_same_on_ranks(TORUS_OK, "cosim --dims 4x4x4 --rtl-nodes 1,1,1:2,2,2 --traffic alltoall");
}

TEST(a_recording_has_the_pins_of_all_ranks)
{
    program_run("sim --dims 3x3 --cycles 300 --record a.rec", TORUS_OK);
    program_run_on_ranks(2, "sim --dims 3x3 --cycles 300 --record b.rec", TORUS_OK);
    program_run("diff a.rec b.rec", TORUS_OK);
}

TEST(a_deadlock_round_all_ranks_is_reported_once)
{
    expect_same_on_ranks(TORUS_DEADLOCK, "sim --break-rule no-bubble --dims 8 --load 2 "
                                         "--routing deterministic --traffic shift:2,0,0 "
                                         "--inject-share 100");
}

TEST(bad_input_is_reported_once)
{
    expect_once(program_run_on_ranks(2, "sim --load x", TORUS_BAD_INPUT).err, "is not a number");
    expect_once(program_run_on_ranks(4, "sim --dims 3", TORUS_BAD_INPUT).err,
                "cannot be split among 4 ranks");
    expect_once(program_run_on_ranks(2, "cosim --seeds 2", TORUS_BAD_INPUT).err, "without mpirun");
    expect_once(
        program_run_on_ranks(1, "sim --seed 1 : -np 1 \"$TORUS\" sim --seed 2", TORUS_BAD_INPUT)
            .err,
        "different arguments");
}

TEST(trouble_on_one_rank_ends_them_all)
{
    put_file("here.csv", "cycle,source,destination,bytes\n0,0,7,1\n");
    assert_ok(folder_make("elsewhere"));
    struct outcome outcome = program_run_on_ranks(
        1, "sim --trace here.csv : -np 1 -wdir elsewhere \"$TORUS\" sim --trace here.csv",
        TORUS_SYSTEM);
    expect_once(outcome.err, "rank 1: ");
    assert_contains(outcome.err, "here.csv");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_model_gives_the_same_results),
        cmocka_unit_test(so_does_lockstep),
        cmocka_unit_test(a_recording_has_the_pins_of_all_ranks),
        cmocka_unit_test(a_deadlock_round_all_ranks_is_reported_once),
        cmocka_unit_test(bad_input_is_reported_once),
        cmocka_unit_test(trouble_on_one_rank_ends_them_all),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
