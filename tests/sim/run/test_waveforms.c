/* `--waveform FILE`. The reference router, through `torus diff`, judges what is in the file. */
#include <unistd.h>

#include "model/common/registers.h"
#include "tests/sim/run/planted.h"

#define WORK " " PLANTED "--qualify off --warmup 0 --cycles 60 --load 0.5"

TEST(either_format_has_the_nodes_that_are_asked_for)
{
    expect_whole_waveform("cosim --dims 2x2" WORK, "a.fst", "", "'node_0_0_0.torus_node'");
    expect_whole_waveform(
        "sim --engine rtl --dims 2x2 --threads 2 --waveform-nodes 1,0,0:1,1,0 " PLANTED
        "--warmup 0 --cycles 100",
        "b.VCD", "", "'node_1_0_0.torus_node', 'node_1_1_0.torus_node'");
    expect_whole_waveform("cosim --dims 3x2 --rtl-nodes 1,1,0:2,1,0" WORK, "c.fst", "",
                          "'node_1_1_0.torus_node'");
    assert_contains(text_of("b.VCD"), "$enddefinitions");
}

TEST(the_save_file_has_the_ports_in_groups_and_spares_a_users_own)
{
    torus(TORUS_OK, "cosim --dims 2 --waveform a.fst" WORK);
    assert_contains(text_of("a.gtkw"), "-Injection\n@28\nnode_0_0_0.inject_valid_i[1:0]\n");
    torus(TORUS_OK, "cosim --dims 2 --waveform a.fst --waveform-nodes all" WORK);
    assert_contains(text_of("a.gtkw"), "node_1_0_0.link_data_o[383:0]\n");
    put_file("a.gtkw", "my view");
    torus(TORUS_OK, "cosim --dims 2 --waveform a.fst" WORK);
    assert_string_equal(text_of("a.gtkw"), "my view");
}

TEST(what_cannot_give_a_waveform_is_refused_before_the_run)
{
    static const char *const cases[][2] = {
        {"cosim --waveform run.txt", "ends in .fst or .vcd"},
        {"cosim --record run.vcd", "use --waveform"},
        {"sim --waveform run.fst", "the engine is the model"},
        {"cosim --waveform run.fst --seeds 2", "is for one run"},
        {"cosim --waveform run.fst --coverage", "Make a run for each"},
        {"cosim --waveform-nodes 1,0,0", "would not be used"},
        {"cosim --waveform run.fst --waveform-nodes 9,0,0", "is not inside"},
        {"cosim --waveform run.fst --waveform-nodes 1,0,0 --rtl-nodes 0,0,0", "inside rtl_nodes"},
        {"cosim --waveform run.fst --waveform-nodes all --dims 9x8x8", "512 at most"},
        {"cosim --waveform absent/run.fst" WORK, "cannot write absent/run.fst"}};
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++)
        assert_contains(torus(TORUS_BAD_INPUT, "%s", cases[at][0]).err, cases[at][1]);
    assert_int_not_equal(access("run.fst", F_OK), 0);
}

TEST(a_run_that_fails_leaves_it_too_with_the_fault_in_it)
{
    switch_on(FLIPPED_BIT);
    const char *results =
        torus(TORUS_MISMATCH, "cosim --dims 2x3 --waveform a.vcd --waveform-nodes all --json" WORK)
            .out;
    double cycle = json_figure_at(results, "failure.cycle");
    results = torus(TORUS_MISMATCH, "diff a.vcd --json").out;
    assert_int_equal(json_figure_at(results, "failure.cycle"), cycle + BOOT_REGISTERS);
    assert_contains(results, "link_data_o[Y+]");
    assert_int_equal(count_entries("torus-failure"), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_format_has_the_nodes_that_are_asked_for),
        cmocka_unit_test(the_save_file_has_the_ports_in_groups_and_spares_a_users_own),
        cmocka_unit_test(what_cannot_give_a_waveform_is_refused_before_the_run),
        cmocka_unit_test(a_run_that_fails_leaves_it_too_with_the_fault_in_it),
    };
    return cmocka_run_group_tests(tests, plant_bugs, NULL);
}
