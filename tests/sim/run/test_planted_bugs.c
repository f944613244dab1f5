/* Bugs planted in a copy of the RTL are reported at their first cycle and node, which are worked
 * out here from the SPEC. */
#include <stdlib.h>

#include "tests/sim/run/planted.h"

#define ROUTER PLANTED "--qualify off "

/* Packet 0 starts at (0,0,0) in cycle 107 and at (1,0,0) in 112, and is on Y+ there from 113. */
#define TURN "--trace turn.csv"
#define HEADER "cycle,source,destination,bytes\n"

static int set_up(void **state)
{
    plant_bugs(state);
    put_file("turn.csv", HEADER "100,0,5,1\n");
    return 0;
}

static const char *expect_failure(torus_status status, enum bug bug, const char *work, int cycle,
                                  int node, const char *signal)
{
    switch_on(bug);
    struct outcome outcome = torus((int)status, "cosim " ROUTER "%s --json --waveform none", work);
    json_t *results = json_loads(outcome.out, 0, NULL);
    int found_cycle = -1;
    int found_node = -1;
    const char *found_signal = NULL;
    assert_int_equal(json_unpack(results, "{s{sisiss}}", "failure", "cycle", &found_cycle, "node",
                                 &found_node, "signal", &found_signal),
                     0);
    assert_string_equal(found_signal, signal);
    assert_int_equal(found_cycle, cycle);
    assert_int_equal(found_node, node);
    json_decref(results);
    return outcome.err;
}

TEST(with_no_bug_switched_on_the_copy_agrees)
{
    switch_on(NO_BUG);
    expect_lockstep(ROUTER "--dims 4x3x2 --chunks 1-8 --load 1 --priority-share 20 --warmup 0 "
                           "--cycles 2000");
}

/* The wire is so long that no refund comes. Three packets start in cycles 107, 111 and 115 and
 * leave 8 tokens, so the fourth must not start in 119. */
TEST(a_bubble_threshold_of_eight)
{
    put_file("four.csv", HEADER "100,9,10,1\n100,9,10,1\n100,9,10,1\n100,9,10,1\n");
    const char *report = expect_failure(TORUS_MISMATCH, BUBBLE_THRESHOLD,
                                        "--trace four.csv --routing deterministic --link-delay 50",
                                        119, 9, "trace_grant_o[FIFO 0]");
    assert_contains(report, "201: (1,2,0) -> (2,2,0), 1 chunk"); /* 9 + 64 * 3 */
    assert_contains(report, "injection needs 16 tokens, had 8");
    assert_contains(report, "checkers side with the model");
}

/* The refund is on the wire in cycle 113, and counts from 114 (SPEC T6). */
TEST(a_lost_token)
{
    const char *report =
        expect_failure(TORUS_MISMATCH, LOST_TOKEN, TURN, 114, 0, "trace_tokens_o[X+ VC 0]");
    assert_contains(report, "0: (0,0,0) -> (1,1,0)");
}

TEST(a_hint_that_is_not_cleared)
{
    const char *report = expect_failure(TORUS_MISMATCH, HINT_KEPT, TURN, 113, 1, "link_data_o[Y+]");
    assert_contains(report, "0: (0,0,0) -> (1,1,0)");
    assert_contains(report, "hints Y+, which should be none");
}

/* This bug needs a hop along Y+ and nothing else, and 2x2 is the smallest shape that has one. */
TEST(random_runs_find_a_bug_and_make_its_case_small)
{
    switch_on(HINT_KEPT);
    struct outcome outcome =
        torus(TORUS_MISMATCH, "cosim " ROUTER "--seeds 12 --json --waveform none");
    assert_json_has(outcome.out, "{'status': 'mismatch', 'runs': 12}");
    assert_true(json_figure(outcome.out, "failures") > 0);
    assert_true(json_figure(outcome.out, "failures") < 12);
    assert_contains(outcome.err, "link_data_o[Y+]");
    assert_contains(outcome.err, " --dims 2x2 ");
    static const char *const needless[] = {"-duty", "-share", "--dead", "--link-delay",
                                           "--routing"};
    for (size_t at = 0; at < sizeof needless / sizeof *needless; at++)
        assert_null(strstr(outcome.err, needless[at]));
}

TEST(a_flipped_data_bit)
{
    const char *report =
        expect_failure(TORUS_MISMATCH, FLIPPED_BIT, TURN, 115, 1, "link_data_o[Y+]");
    assert_contains(report, "byte 17 of the packet");
    expect_failure(TORUS_VIOLATION, FLIPPED_BIT, TURN " --check rules", 115, 1, "link_data_o[Y+]");
}

/* Packets from both X neighbours of (1,1,0) ask for its Y+ together. */
TEST(an_arbiter_with_another_order_differs_but_keeps_the_rules)
{
    put_file("two.csv", HEADER "100,4,9,1\n100,6,9,1\n");
    const char *report =
        expect_failure(TORUS_MISMATCH, ARBITER_ORDER, "--trace two.csv --routing deterministic",
                       112, 5, "trace_grant_o[X+]");
    assert_contains(report, "lost port Y+ to input X+");
    assert_contains(report, "The RTL is wrong by the specification");
    assert_contains(report, "--check rules");
    assert_null(strstr(report, "aveform"));
    assert_contains(strstr(report, "\nEdited: "), " torus_arbiter.sv");
    assert_null(strstr(report, "torus_inject.sv"));
    expect_lockstep(ROUTER
                    "--check rules --dims 3x3x2 --load 1 --chunks 1-8 --warmup 0 --cycles 1000");
}

/* Progress is looked at every 2,048 cycles. */
TEST(a_router_that_holds_a_packet_for_ever_is_not_waited_for)
{
    const char *report =
        expect_failure(TORUS_VIOLATION, DEAD_PORT, TURN " --check rules", 4095, 1, "progress");
    assert_contains(report, "no beat has moved since cycle 111");
}

/* Node 63 is the first to poll address 200. */
TEST(an_assertion_ends_the_run_and_is_named)
{
    const char *report =
        expect_failure(TORUS_VIOLATION, ASSERTION, "--cycles 500", 200 - 63, 63, "assertion");
    assert_contains(report, "torus_regs.sv:");
    assert_contains(report, "never_polls_200");
}

TEST(a_register_without_a_reset_does_not_start_at_zero)
{
    expect_failure(TORUS_MISMATCH, MISSING_RESET, TURN, 1, 0, "error_o");
}

TEST(a_mismatch_leaves_a_waveform_and_a_command_that_repeats_it)
{
    switch_on(FLIPPED_BIT);
    struct outcome outcome = torus(TORUS_MISMATCH, "cosim " ROUTER TURN);
    assert_contains(outcome.err, "making the waveform");
    char *first = strdup(outcome.out);
    assert_contains(first, "MISMATCH at cycle 115, node (1,0,0), link_data_o[Y+]\n");
    assert_contains(first, "108       packet 0 arrives at input X-, VC 0");
    assert_contains(first, "Reproduce:  torus cosim --config torus-failure/run.ini\n");
    assert_contains(first, "Waveform:   torus-failure/node_1_0_0.fst (cycles 51..115");
    assert_contains(first, text_of("torus-failure/report.txt"));

    /* An FST file opens with a block of type 0: its length, first time and last time, big-endian.
     * Byte 73 is the unit of time, as a power of ten. */
    const uint8_t *fst = (const uint8_t *)text_of("torus-failure/node_1_0_0.fst");
    assert_int_equal(fst[0], 0);
    assert_int_equal(fst[15] << 8 | fst[16], 510);
    assert_int_equal(fst[23] << 8 | fst[24], 1160);
    assert_int_equal((int8_t)fst[73], -9);

    *strstr(first, "RTL:  ") = '\0'; /* the settings file names the folder by its full path */
    assert_contains(torus(TORUS_MISMATCH, "cosim --config torus-failure/run.ini").out, first);
    free(first);
}

/* With 64 threads every link crosses a cut. */
TEST(the_checkers_and_the_comparison_see_across_cuts)
{
    expect_failure(TORUS_MISMATCH, LOST_TOKEN, TURN " --threads 64", 114, 0,
                   "trace_tokens_o[X+ VC 0]");
    expect_failure(TORUS_VIOLATION, FLIPPED_BIT, TURN " --check rules --threads 64", 115, 1,
                   "link_data_o[Y+]");
    expect_failure(TORUS_VIOLATION, DEAD_PORT, TURN " --check rules --threads 64", 4095, 1,
                   "progress");
    expect_failure(TORUS_VIOLATION, ASSERTION, "--cycles 500 --threads 2", 200 - 63, 63,
                   "assertion");
}

/* The packet passes (1,0,0), and not (2,0,0). */
TEST(a_box_of_rtl_shows_the_bugs_at_its_nodes)
{
    const char *report = expect_failure(TORUS_MISMATCH, FLIPPED_BIT, TURN " --rtl-nodes 1,0,0", 115,
                                        1, "link_data_o[Y+]");
    assert_contains(report, "0: (0,0,0) -> (1,1,0)");
    expect_failure(TORUS_VIOLATION, ASSERTION, "--cycles 500 --rtl-nodes 3,3,3", 200 - 63, 63,
                   "assertion");
    switch_on(FLIPPED_BIT);
    expect_lockstep(ROUTER TURN " --rtl-nodes 2,0,0");
}

static void expect_same_evidence(int ranks, const char *flags)
{
    char arguments[PATH_MAX];
    put_file("late.csv", HEADER "100,48,53,1\n"); /* the turn, in the last part */
    switch_on(FLIPPED_BIT);
    assert_ok(path_format(arguments, "cosim " ROUTER "--trace late.csv %s", flags));
    char *alone = strdup(torus(TORUS_MISMATCH, "%s --threads 1", arguments).out);
    assert_contains(alone, "MISMATCH at cycle 115, node (1,0,3), link_data_o[Y+]\n");
    folder_remove("torus-failure");
    assert_string_equal(program_run_on_ranks(ranks, arguments, TORUS_MISMATCH).out, alone);
    const uint8_t *fst = (const uint8_t *)text_of("torus-failure/node_1_0_3.fst");
    assert_int_equal(fst[23] << 8 | fst[24], 1160);
    free(alone);
}

TEST(a_mismatch_in_a_schedule_leaves_its_tables_and_repeats)
{
    put_file("turn.goal", "num_ranks 6\nrank 0 {\na: calc 100\nb: send 1b to 5\nb requires a\n}\n");
    switch_on(FLIPPED_BIT);
    const char *report =
        torus(TORUS_MISMATCH, "cosim " ROUTER "--trace turn.goal --link-csv l.csv").out;
    assert_contains(report, "MISMATCH at cycle 115, node (1,0,0), link_data_o[Y+]\n");
    assert_contains(text_of("l.csv"), "\n0,0,0,0,X+,1,32,");
    assert_contains(torus(TORUS_MISMATCH, "cosim --config torus-failure/run.ini").out,
                    "MISMATCH at cycle 115");
}

/* The job goes on from its cycle 30, so the turn comes that much sooner after the boot. */
TEST(a_mismatch_after_a_restart_names_that_boot_and_repeats)
{
    switch_on(FLIPPED_BIT);
    const char *report = torus(TORUS_MISMATCH, "cosim " ROUTER TURN " --checkpoint-every 30 "
                                               "--midplane 4x4x2 --fail-node 3,3,3@50")
                             .out;
    assert_contains(report, "MISMATCH at cycle 85, node (1,0,0), link_data_o[Y+]\n");
    assert_contains(report, "Restarted:  as 4x4x2, in the job's cycle 63.");
    const uint8_t *fst = (const uint8_t *)text_of("torus-failure/node_1_0_0.fst");
    assert_int_equal(fst[23] << 8 | fst[24], 860);
    assert_contains(torus(TORUS_MISMATCH, "cosim --config torus-failure/run.ini").out,
                    "MISMATCH at cycle 85");
}

TEST(a_mismatch_in_any_part_leaves_the_same_report_and_a_waveform)
{
    expect_same_evidence(0, "--rtl-nodes 0,0,2:1,1,3");
#ifdef WITH_MPI
    expect_same_evidence(4, "");
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_bug_switched_on_the_copy_agrees),
        cmocka_unit_test(a_bubble_threshold_of_eight),
        cmocka_unit_test(a_lost_token),
        cmocka_unit_test(a_hint_that_is_not_cleared),
        cmocka_unit_test(random_runs_find_a_bug_and_make_its_case_small),
        cmocka_unit_test(a_flipped_data_bit),
        cmocka_unit_test(an_arbiter_with_another_order_differs_but_keeps_the_rules),
        cmocka_unit_test(a_router_that_holds_a_packet_for_ever_is_not_waited_for),
        cmocka_unit_test(an_assertion_ends_the_run_and_is_named),
        cmocka_unit_test(a_register_without_a_reset_does_not_start_at_zero),
        cmocka_unit_test(a_mismatch_leaves_a_waveform_and_a_command_that_repeats_it),
        cmocka_unit_test(the_checkers_and_the_comparison_see_across_cuts),
        cmocka_unit_test(a_box_of_rtl_shows_the_bugs_at_its_nodes),
        cmocka_unit_test(a_mismatch_in_a_schedule_leaves_its_tables_and_repeats),
        cmocka_unit_test(a_mismatch_after_a_restart_names_that_boot_and_repeats),
        cmocka_unit_test(a_mismatch_in_any_part_leaves_the_same_report_and_a_waveform),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
