/* The target ice40: the wrapper, the layout, and the reasons for having none. */
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "synth/layout.h"
#include "synth/synth.h"
#include "tests/synth/stub.h"

#define ICE40 "target=ice40 link_bytes=1"

/* Yosys may drop u_flags, whose reads all collide with a write, so the tests do without it. */
static void plant_flags(const char *statement)
{
    plant(".data_o(flags_o));", ".data_o()); FLAGS");
    put_edited(SOURCE, text_of(SOURCE), "FLAGS", statement);
}

static void edit(const char *old, const char *new)
{
    put_edited(SOURCE, text_of(SOURCE), old, new);
}

/* The router has 8 + 4 + 1 LUTs. The wrapper has a stage for each of 8 inputs, a register behind
 * the AND gate, and a LUT for every three of the 9 outputs. */
TEST(the_wrapper_is_counted_apart_and_idle_pins_cost_nothing)
{
    plant_flags("assign flags_o = {word_q[0] & word_q[1], reg_data_o[0]}; assign idle_o = 5;");
    edit("output logic [1:0] ", "input wire [9:0] idle_i, output logic [9:0] idle_o, output [1:0]");
    edit(SUM, "~(first & second);");
    edit("address_q + 1'b1", "word_q[3:0] ^ word_q[7:4]");
    edit("~word_q", "reg_data_o");
    assert_ok(synth(ICE40, true));
    assert_json_has(printed(), "{'luts': 13, 'flip_flops': 20, 'block_rams': 2, 'area_um2': null,"
                               "'wrapper': {'luts': 3, 'flip_flops': 9}, 'why_no_period': null}");
    assert_lists("modules", "u_combine", "{'luts': 8}");
    assert_ok(synth(ICE40, false));
    assert_contains(printed(), " 2 blocks of 4 Kibit\n");
    assert_contains(printed(), " of 7680 logic cells, 2 of 32 block RAMs\n");
}

TEST(the_chain_is_long_enough_for_more_outputs_than_its_inputs_take_in)
{
    plant_flags("assign flags_o = address_q[1:0];");
    edit("<= reg_data_i", "<= {word_q[6:0], reg_data_i[0]}");
    assert_ok(synth(ICE40, true));
    assert_json_has(printed(), "{'wrapper': {'luts': 4, 'flip_flops': 4}, 'why_no_period': null}");
}

/* By the data sheet a block RAM takes over 2 ns to read. */
TEST(the_period_is_the_routers_and_is_the_same_from_the_cache_and_by_hand)
{
    plant_flags("assign flags_o = 0;");
    double period = synth_figure(ICE40, "period_ns");
    assert_true(period > 2 && period < 20);
    assert_contains(printed(), "\"from\": \"g_bank[");
    assert_contains(printed(), "\"to\": \"reg_data_o[");
    assert_lists("modules", "u_combine", "{'luts': 8}");

    folder_remove(WORK_FOLDER);
    assert_true(synth_figure(ICE40, "period_ns") == period);
    assert_json_has(printed(), "{'cached': true}");
    char *layout = strdup(text_of(WORK_FOLDER "/layout.json"));
    assert_int_equal(unlink(WORK_FOLDER "/netlist.json"), 0);
    assert_int_equal(unlink(WORK_FOLDER "/wrapped.json"), 0);
    assert_int_equal(unlink(WORK_FOLDER "/layout.json"), 0);
    run_by_hand((const char *[]){"yosys", "-s", "ice40.ys", NULL});
    run_by_hand((const char *[]){"yosys", "-s", "wrap.ys", NULL});
    run_by_hand((const char *[]){LAYOUT_COMMAND, NULL});
    assert_string_equal(text_of(WORK_FOLDER "/layout.json"), layout);
    free(layout);
}

TEST(a_register_on_another_clock_leaves_no_period)
{
    plant("reg_data_o <=", "end always_ff @(posedge reg_data_i[0]) begin reg_data_o <=");
    assert_ok(synth(ICE40, true));
    assert_json_has(printed(), "{'period_ns': null}");
    assert_contains(printed(), "not on the rising edge of clk_i");
}

/* A block is at most 16 bits wide, so each of two RAMs of 17 x 16 bits takes 17. */
TEST(a_router_that_does_not_fit_says_by_how_much_and_is_not_placed)
{
    plant_flags("assign flags_o = 0;");
    edit("8 * LinkBytes", "17 * 16");
    edit(SUM, "first ^ second;");
    assert_ok(synth(ICE40, true));
    assert_json_has(printed(), "{'block_rams': 34, 'period_ns': null, 'critical_path': null}");
    assert_contains(printed(), "of 7680 (0 too many) and 34 block RAMs of 32 (2 too many)");
    assert_contains(printed(), "--link-bytes");
    assert_null(strstr(text_of(WORK_FOLDER "/nextpnr.log"), "Placed"));
}

/* The report, with `script` for nextpnr-ice40, or without one if that is NULL. */
static const char *report_with_nextpnr(const char *script)
{
    char tools[PATH_MAX];
    assert_non_null(realpath("tools", tools));
    if (script) {
        /* Its text is its version, or the cache would answer for it. */
        fprintf(capture(), "#!/bin/sh\n[ $1 != --version ] || exec /bin/cat \"$0\"\n%s\n", script);
        put_file("tools/nextpnr-ice40", printed());
        assert_int_equal(chmod("tools/nextpnr-ice40", S_IRWXU), 0);
    }
    assert_ok(synth_with_path(ICE40, tools));
    assert_json_has(printed(), "{'flip_flops': 20, 'period_ns': null}");
    return printed();
}

#define USING(cells)                                                                               \
    "echo '{\"utilization\": {\"ICESTORM_LC\": {\"used\": " #cells ", \"available\": 7680},"       \
    "\"ICESTORM_RAM\": {\"used\": 2, \"available\": 32}}}' >layout.json\n"
#define FAILING_TO_PLACE "case $* in *--pack-only) ;; *) echo 'ERROR: no room'; exit 1;; esac"

TEST(if_nextpnr_is_missing_or_fails_the_report_has_the_counts_and_the_reason)
{
    plant_flags("assign flags_o = 0;");
    assert_ok(folder_make("tools"));
    assert_int_equal(symlink("/usr/bin/yosys", "tools/yosys"), 0);
    assert_int_equal(symlink("/usr/bin/berkeley-abc", "tools/berkeley-abc"), 0);
    assert_contains(report_with_nextpnr(NULL), "apt-get install nextpnr-ice40");
    static const char *const cases[][2] = {
        {USING(7681) FAILING_TO_PLACE, "7681 logic cells of 7680 (1 too many)"},
        {USING(7680) FAILING_TO_PLACE, "nextpnr-ice40 says: no room. See torus-synth/nextpnr.log"},
        {USING(7680), "nextpnr-ice40 found no path"},
        {"echo {} >layout.json", "nextpnr-ice40 reports no use of the chip"},
        {"exit 3", "nextpnr-ice40 ended with status 3"}};
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++)
        assert_contains(report_with_nextpnr(cases[at][0]), cases[at][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_wrapper_is_counted_apart_and_idle_pins_cost_nothing),
        SCRATCH_TEST(the_chain_is_long_enough_for_more_outputs_than_its_inputs_take_in),
        SCRATCH_TEST(the_period_is_the_routers_and_is_the_same_from_the_cache_and_by_hand),
        SCRATCH_TEST(a_register_on_another_clock_leaves_no_period),
        SCRATCH_TEST(a_router_that_does_not_fit_says_by_how_much_and_is_not_placed),
        SCRATCH_TEST(if_nextpnr_is_missing_or_fails_the_report_has_the_counts_and_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
