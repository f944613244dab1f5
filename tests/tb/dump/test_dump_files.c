/* Dumps that are packed, cut off, incomplete or no dumps at all. */
#include <stdlib.h>
#include <unistd.h>

#include "tests/support/runs.h"
#include "tests/tb/dump/bench_dump.h"

static void dump_good_router(void)
{
    bench_dump("wave.vcd", bench_run("preset=noc", 1, ORDERLY), 0);
}

static void expect_refusal(const char *arguments, const char *part)
{
    struct outcome outcome = torus(TORUS_BAD_INPUT, "diff %s", arguments);
    assert_contains(outcome.err, part);
    assert_string_equal(outcome.out, "");
}

static void run_tool(const char *const *argv)
{
    int status;
    assert_ok(tool_run(&(struct tool){argv, argv[0], ".", "log"}, &status));
    assert_int_equal(status, 0);
}

/* Cuts the dump `offset` bytes into a text of it. */
static void cut_at(const char *text, long offset)
{
    const char *dump = text_of("wave.vcd");
    assert_contains(dump, text);
    assert_int_equal(truncate("wave.vcd", strstr(dump, text) - dump + offset), 0);
}

TEST(fst_and_gzip_give_the_same_whatever_their_names)
{
    dump_good_router();
    char *plain = strdup(torus(TORUS_OK, "diff wave.vcd --json").out);
    run_tool((const char *[]){"vcd2fst", "wave.vcd", "-f", "-a 'b'.vcd", NULL});
    run_tool((const char *[]){"vcd2fst", "--compress", "wave.vcd", "packed.fst", NULL});
    run_tool((const char *[]){"gzip", "wave.vcd", NULL});
    assert_string_equal(torus(TORUS_OK, "diff --json -- \"-a 'b'.vcd\"").out, plain);
    assert_string_equal(torus(TORUS_OK, "diff --json packed.fst").out, plain);
    assert_string_equal(torus(TORUS_OK, "diff --json wave.vcd.gz").out, plain);
    free(plain);

    assert_int_equal(truncate("wave.vcd.gz", 5000), 0);
    assert_contains(torus(TORUS_OK, "diff wave.vcd.gz").out, "is cut off");
    assert_int_equal(truncate("-a 'b'.vcd", 2000), 0);
    expect_refusal("-- \"-a 'b'.vcd\"", "cut off or corrupted");
}

/* Edge 299 is at 3000, and ends cycle 298. A cut at the end of a line cannot be seen. */
TEST(a_dump_that_is_cut_anywhere_passes_as_far_as_it_goes)
{
    for (long offset = 1; offset < 400; offset += 7) {
        dump_good_router();
        cut_at("\n#3000\n", offset);
        const char *dump = text_of("wave.vcd");
        bool is_visible = !strchr("\n", dump[strlen(dump) - 1]);
        const char *results = torus(TORUS_OK, "diff wave.vcd --json").out;
        assert_in_range(json_figure(results, "cycles"), 298, 310);
        assert_json_has(results, is_visible ? "{'complete': false}" : "{'complete': true}");
    }
    dump_good_router();
    cut_at("\n#3005\n", 3);
    assert_contains(torus(TORUS_OK, "diff wave.vcd").out, "cut off at 30000 ps");
    cut_at("\n#3000\n", 1);
    assert_int_equal(truncate("wave.vcd", 1 << 20), 0); /* NULs follow */
    assert_contains(torus(TORUS_OK, "diff wave.vcd").out, "cut off at 29950 ps");
}

TEST(a_fault_in_the_last_cycle_needs_no_further_edge)
{
    struct bench_run *run = bench_run("preset=noc", 1, ORDERLY);
    run->samples[300].outputs.error ^= 1;
    bench_dump("wave.vcd", run, 0);
    cut_at("\n#3010\n", 1);
    assert_contains(torus(TORUS_MISMATCH, "diff wave.vcd").out, "cycle 299, tb.u_node, error_o");
}

TEST(a_gap_in_the_dump_is_told_and_an_unknown_clock_is_the_benchs_fault)
{
    dump_good_router();
    edit_file("wave.vcd", "#3005 ", "#3005\n$dumpoff x$ $end\n#3006 $dumpon 1$ $end\n");
    assert_contains(torus(TORUS_OK, "diff wave.vcd").out, "for 299 cycles");
    assert_contains(torus(TORUS_OK, "diff wave.vcd").out, "switched off at 30050 ps");
    dump_good_router();
    edit_file("wave.vcd", "#3005 ", "#3003 x$\n#3005\n");
    assert_contains(torus(TORUS_BAD_INPUT, "diff wave.vcd").out,
                    "BENCH FAULT at cycle 299, tb.u_node, clk_i");
}

TEST(cycles_before_the_first_reset_are_left_out_and_told)
{
    struct bench_run *run = bench_run("preset=noc", 1, ORDERLY);
    memmove(run->samples + 100, run->samples, (RUN_EDGES - 100) * sizeof *run->samples);
    run->samples[0].inputs.rst = 0;
    bench_dump("wave.vcd", run, 0);
    assert_json_has(torus(TORUS_OK, "diff wave.vcd --json").out,
                    "{'cycles': 499, 'unchecked_cycles': 100}");

    /* The router has missed the first of two edges of reset. */
    memmove(run->samples + 1, run->samples + 100, (RUN_EDGES - 100) * sizeof *run->samples);
    run->samples[0] = run->samples[1];
    bench_dump("wave.vcd", run, 0);
    cut_at("\n#5000\n", 1);
    torus(TORUS_OK, "diff wave.vcd");
}

TEST(a_dump_with_nothing_to_compare_is_refused)
{
    struct bench_run *run = bench_run("preset=noc", 1, ORDERLY);
    run->samples[0].inputs.rst = 0;
    bench_dump("wave.vcd", run, 0);
    expect_refusal("wave.vcd", "tb.u_node has no reset");
    expect_refusal("wave.vcd --json", "$dumpvars(1, tb.u_node);");
    dump_good_router();
    cut_at("\n#20\n", 1);
    expect_refusal("wave.vcd", "has no clock edge after its reset");
    cut_at("\n#10\n", 1);
    expect_refusal("wave.vcd", "has no rising edge of clk_i");
    cut_at("$upscope", 3);
    expect_refusal("wave.vcd", "is cut off in its header");
}

/* The second has the first one's pins but for the clock. */
TEST(a_router_without_a_clock_is_named_and_the_other_is_not_blamed)
{
    bench_dump("wave.vcd", bench_run("preset=noc", 1, ORDERLY), INPUTS_AFTER_EDGE);
    char *dump = strdup(text_of("wave.vcd"));
    const char *ports = strstr(dump, "clk_i $end") + strlen("clk_i $end");
    const char *end = strstr(dump, "$upscope");
    fprintf(capture(), "%.*s$upscope $end $scope module u_off $end $var reg 1 off clk_i $end%s",
            (int)(end - dump), dump, ports);
    put_file("wave.vcd", printed());
    free(dump);
    expect_refusal("wave.vcd", "tb.u_off has no rising edge");
    torus(TORUS_OK, "diff wave.vcd --scope tb.u_node");
}

TEST(a_missing_router_port_or_bit_is_named_with_the_scopes_that_are_there)
{
    put_file("wave.vcd",
             "$scope module top $end $var wire 1 ! a $end $scope module cpu $end\n"
             "$var wire 1 ! clk_i $end $upscope $end $upscope $end $enddefinitions $end\n");
    expect_refusal("wave.vcd", "has no torus_node");
    expect_refusal("wave.vcd",
                   "\n    top\n    top.cpu\n  Dump every level with: $dumpvars(0, top);");
    dump_good_router();
    expect_refusal("wave.vcd --scope tb.u_node --scope tb.u_nod",
                   "inside tb.u_nod\n  Give --scope a whole path. These have a router's ports:\n   "
                   " tb.u_node");
    torus(TORUS_OK, "diff wave.vcd --scope tb");
    edit_file("wave.vcd", "error_o", "other_o");
    expect_refusal("wave.vcd",
                   "tb.u_node looks like a torus_node, but the dump lacks its error_o\n");
    bench_dump("wave.vcd", bench_run("preset=noc", 1, ORDERLY), SPLIT_INTO_BITS);
    edit_file("wave.vcd", "link_valid_o[2]", "other");
    expect_refusal("wave.vcd", "lacks bit 2 of tb.u_node.link_valid_o");
}

TEST(other_files_and_corrupted_lines_are_refused)
{
    expect_refusal("absent.vcd", "cannot read absent.vcd");
    expect_refusal(".", "cannot read .");
    put_file("wave.vcd", "");
    expect_refusal("wave.vcd", "is empty");
    put_file("wave.vcd", "module tb;\n");
    expect_refusal("wave.vcd", "is no VCD or FST file");
    torus(TORUS_OK, "sim --dims 2 --cycles 5 --record run.rec");
    expect_refusal("run.rec", "torus diff A B");
    expect_refusal("run.rec wave.vcd", "torus diff FILE");
    expect_refusal("run.rec run.rec --preset noc", "compared as they are");

    static const char *const lines[][2] = {
        {"#5", "the time goes back from 3000 to 5"},
        {"#3e3", "no whole number"},
        {"?!", "no change of a value"},
        {"b2 #0.0", "rst_i has a value that is not of its 1 bits"},
        {"b11 #0.0", "rst_i has a value"}};
    for (size_t at = 0; at < sizeof lines / sizeof *lines; at++) {
        dump_good_router();
        const char *dump = text_of("wave.vcd");
        int line = 1;
        for (const char *end = strstr(dump, "#3005\n"); dump < end; dump++)
            line += *dump == '\n';
        edit_file("wave.vcd", "#3005", phrase_of("%s\n#3005", lines[at][0]).text);
        expect_refusal("wave.vcd", lines[at][1]);
        expect_refusal("wave.vcd", label_of("wave.vcd:%d: ", line).text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(fst_and_gzip_give_the_same_whatever_their_names),
        SCRATCH_TEST(a_dump_that_is_cut_anywhere_passes_as_far_as_it_goes),
        SCRATCH_TEST(a_fault_in_the_last_cycle_needs_no_further_edge),
        SCRATCH_TEST(a_gap_in_the_dump_is_told_and_an_unknown_clock_is_the_benchs_fault),
        SCRATCH_TEST(cycles_before_the_first_reset_are_left_out_and_told),
        SCRATCH_TEST(a_dump_with_nothing_to_compare_is_refused),
        SCRATCH_TEST(a_router_without_a_clock_is_named_and_the_other_is_not_blamed),
        SCRATCH_TEST(a_missing_router_port_or_bit_is_named_with_the_scopes_that_are_there),
        SCRATCH_TEST(other_files_and_corrupted_lines_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
