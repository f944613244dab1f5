/* Users' RTL, libraries and machines, with faults planted in them. */
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

#include "synth/flow.h"
#include "synth/liberty.h"
#include "tests/synth/stub.h"

#define NARROW "link_bytes=1 "
#define TRACE "assign trace_grant_o  = grants_q;"

TEST(rtl_that_does_not_compile_is_named_by_the_users_file_and_line)
{
    plant(SUM, "first + ;");
    assert_refused("", SOURCE ":64: ERROR: syntax error");
    plant(SUM, "first + secnd;");
    assert_refused("", SOURCE ":64: ");
    assert_contains(torus_last_error(), "secnd");
}

TEST(a_latch_a_loop_a_second_driver_and_a_mere_warning_are_errors)
{
    plant(TRACE, "logic held; always @* if (word_q[0]) held = word_q[1];");
    assert_refused("", "Latch inferred for signal `\\torus_node.\\held'");
    plant(TRACE, "assign first = word_q;");
    assert_refused("", "conflicting drivers");
    plant(".data_i(word_q[1:0])", ".data_i(word_q[2:0])");
    assert_refused("", "Resizing cell port");

    /* Through a module, where only the check of the flat design sees it. */
    plant("(.first, .second, .sum)", "(.first, .second(sum), .sum)");
    assert_refused(NARROW, "logic loop");
}

TEST(no_module_but_torus_ram_may_be_a_black_box)
{
    plant("torus_ram u_flags", "my_torus_ram u_flags");
    put_edited(SOURCE, text_of(SOURCE), "module torus_ram",
               "(* blackbox *) module my_torus_ram(input wire clk_i, input wire [3:0] address_i,"
               "input wire [1:0] data_i, output wire [1:0] data_o); endmodule module torus_ram");
    assert_refused(NARROW, "the module my_torus_ram is a black box");
    assert_refused(NARROW "target=xilinx", "the module my_torus_ram is a black box");
}

TEST(a_cell_that_is_not_logic_is_refused)
{
    plant(TRACE, "always @(posedge clk_i) assert (word_q != 3);");
    assert_refused(NARROW, "cannot map the cell $");
    assert_refused(NARROW "target=generic", "cannot map the cell $");
}

static void edit_library(const char *old, const char *new)
{
    put_edited(LIBERTY, text_of(DEFAULT_LIBERTY), old, new);
}

TEST(a_cell_of_unknown_area_is_an_error)
{
    plant("", "");
    edit_library("(DFFPOSX1) {\narea : 96;", "(DFFPOSX1) {\n");
    assert_refused(NARROW, LIBERTY ": the cell DFFPOSX1 has no known area");
    edit_library("(XOR2X1) {\narea : 56;", "(XOR2X1) {\n");
    assert_refused(NARROW, LIBERTY ": the cell XOR2X1 has no known area");
}

static void zip_library(const char *text)
{
    gzFile file = gzopen(LIBERTY, "w");
    assert_true(gzputs(file, text) > 0);
    assert_int_equal(gzclose(file), Z_OK);
}

TEST(a_library_that_is_missing_cut_short_or_no_library_names_the_cause)
{
    plant("", "");
    assert_refused("liberty=none.lib", "cannot read none.lib: No such file");
    put_file(LIBERTY, "library (x) {\n  cell (INV) {\n    area : \"1");
    assert_refused("", LIBERTY ":3: the file is truncated: it ends inside the cell INV");
    put_file(LIBERTY, "library (x) { }\n}\n");
    assert_refused("", LIBERTY ":2: this } closes no group");
    put_file(LIBERTY, "library (x) { }\nlibrary (y) { }\n");
    assert_refused("", LIBERTY ":2: a second library");
    put_file(LIBERTY, "library (x) {\n  cell (INV) {\n    area 1;\n  }\n}\n");
    assert_refused("", LIBERTY ":3: this is neither an attribute nor a group");
    put_file(LIBERTY, "library (x) {\n  cell (INV {\n  }\n}\n");
    assert_refused("", LIBERTY ":2: a ( is not closed");
    put_file(LIBERTY, "module INV; endmodule\n");
    assert_refused("", LIBERTY " is not a Liberty file");
    zip_library(text_of(DEFAULT_LIBERTY));
    assert_int_equal(truncate(LIBERTY, 5000), 0);
    assert_refused("", LIBERTY ": the gzip file is truncated");
}

TEST(a_library_without_a_flip_flop_that_may_be_used_is_refused)
{
    plant("", "");
    put_file(LIBERTY, "library (x) { cell (F) { dont_use : true; ff (Q, QN) { } } }\n");
    assert_refused("", LIBERTY " has no flip-flop");
    put_file(LIBERTY, "library (x) { cell (F) { ff (Q, QN) { } } }\n");
    assert_refused("", LIBERTY " has no inverter");
}

TEST(a_gzipped_library_and_one_in_picoseconds_are_read_in_their_own_terms)
{
    plant(SUM, "first;");
    put_edited(SOURCE, text_of(SOURCE), "address_q + 1'b1", "word_q[3:0]");
    double area = synth_figure(NARROW, "area_um2");
    double period = json_figure(printed(), "period_ns");
    zip_library(text_of(DEFAULT_LIBERTY));
    assert_true(synth_figure(NARROW, "area_um2") == area);

    /* The same numbers in a unit of 100 ps are a tenth of the time. */
    edit_library("time_unit : \"1ns\"", "time_unit : \"100ps\"");
    assert_float_equal(synth_figure(NARROW, "period_ns"), (period / 10), 0.002);
    assert_float_equal(synth_figure(NARROW "ram_access_ns=2", "period_ns"), 2, (period / 10));
}

TEST(scan_flip_flops_and_the_way_that_a_library_is_saved_make_no_difference)
{
    plant("", "");
    double area = synth_figure(NARROW, "area_um2");
    double period = json_figure(printed(), "period_ns");
    edit_library("cell (AND2X1) {",
                 "/* } */ cell ( \"SCAN\" ) // a { on the next line\n{ area : 1/* um2 */;\n"
                 "ff (IQ, IQN) { clocked_on : C; next_state : \"E*S+D*!E\"; }\n"
                 "pin (C) { direction : input; } pin (D) { direction : input; }\n"
                 "pin (E) { direction : input; } pin (S) { direction : input; }\n"
                 "pin (Q) { direction : output; function : \"IQ\"; } }\n"
                 "cell (AND2X1) {");
    put_edited(LIBERTY, text_of(LIBERTY), "clear : \"(!R)\";", "clear : !R\n");
    put_edited(LIBERTY, text_of(LIBERTY), "values ( \\", "values ( \\  ");
    put_edited(LIBERTY, text_of(LIBERTY), "", "\xef\xbb\xbf");
    FILE *saved = capture();
    for (const char *at = text_of(LIBERTY); *at; at++)
        fprintf(saved, "%s%c", *at == '\n' ? "\r" : "", *at);
    put_file(LIBERTY, printed());
    assert_true(synth_figure(NARROW, "area_um2") == area);
    assert_true(json_figure(printed(), "period_ns") == period);
}

/* In the end the two files give the name `own` to templates with their axes swapped. */
TEST(a_library_in_two_files_is_one_library_in_either_order)
{
    plant("", "");
    double area = synth_figure(NARROW, "area_um2");
    double period = json_figure(printed(), "period_ns");
    char *whole = strdup(text_of(DEFAULT_LIBERTY));
    const char *middle = strstr(whole, "cell (INVX1)");
    fprintf(capture(), "%.*s}\n", (int)(middle - whole), whole);
    put_file("a.lib", printed());
    fprintf(capture(), "%.*s%s", (int)(strstr(whole, "cell (AND2X1)") - whole), whole, middle);
    put_file("b.lib", printed());
    free(whole);
    put_edited("b.lib", text_of("b.lib"), "library(", "library(z");
    assert_refused("liberty=a.lib", "repeat --liberty");
    assert_refused("liberty=b.lib liberty=" DEFAULT_LIBERTY, "the cell INVX1 is in");

    put_edited("a.lib", text_of("a.lib"), "cell (AND2X1)",
               "lu_table_template (own) { variable_1 : input_net_transition;\n"
               "variable_2 : total_output_net_capacitance; } cell (AND2X1)");
    while (strstr(text_of("b.lib"), "(delay_template_5x5)"))
        put_edited("b.lib", text_of("b.lib"), "(delay_template_5x5)", "(own)");
    assert_true(synth_figure(NARROW "liberty=b.lib liberty=a.lib", "area_um2") == area);
    assert_true(json_figure(printed(), "period_ns") == period);
    assert_ok(synth(NARROW "liberty=a.lib liberty=b.lib", true));
    assert_json_has(printed(), "{'liberty': ['a.lib', 'b.lib'], 'cached': true}");

    put_edited("b.lib", text_of("b.lib"), "\"1ns\"", "\"1ps\"");
    assert_refused("liberty=a.lib liberty=b.lib", "its units of time and capacitance are not");
}

TEST(cells_for_power_domains_and_probes_are_not_mapped_to)
{
    static const char *const cells[] = {"(A) { is_isolation_cell : true;",
                                        "(A) { is_level_shifter : true;",
                                        "(A) { always_on : \"true\";",
                                        "(A) { switch_cell_type : fine_grain;",
                                        "(A) { pg_pin (K) { pg_type : backup_power; }",
                                        "(hd__probe_p_8) {"};
    for (size_t at = 0; at < sizeof cells / sizeof *cells; at++) {
        struct liberty file;
        fprintf(capture(), "library (x) { cell %s } cell (B) { always_on : false; } }", cells[at]);
        assert_ok(liberty_parse("x.lib", strdup(printed()), &file));
        liberty_write_merged(&file, 1, capture());
        assert_string_equal(printed(), "library (x) {\n cell (B) {\n  always_on : false;\n }\n}\n");
        liberty_release(&file);
    }
}

TEST(functions_are_read_in_every_notation)
{
    const uint64_t a = TRUTH_A;
    const uint64_t b = TRUTH_B;
    const uint64_t c = TRUTH_C;
    const struct variable variables[] = {{"A", a}, {"A1", b}, {"C_N", c}, {0}};
    const struct variable cases[] = {{"(!(A A1))", ~(a & b)},
                                     {"(!A) | (!A1)", ~a | ~b},
                                     {"A' + A1*C_N", ~a | (b & c)},
                                     {"!A&A1^C_N", ~a & (b ^ c)},
                                     {"(A+A1)'(C_N)", ~(a | b) & c},
                                     {"1", UINT64_MAX},
                                     {"A | 0", a},
                                     {"((A", a},
                                     {"", 0}};
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++)
        assert_int_equal(liberty_function(cases[at].name, variables), cases[at].truth);
}

TEST(the_present_folder_and_tmpdir_may_have_any_name)
{
    plant("", "");
    double area = synth_figure(NARROW, "area_um2");
    char outside[PATH_MAX];
    char inside[PATH_MAX];
    assert_non_null(getcwd(outside, sizeof outside));
    assert_ok(path_format(inside, "%s/" FOLDER, outside));
    assert_int_equal(chdir(inside), 0);
    setenv("TMPDIR", inside, 1);
    plant("", "");
    torus_status status = synth(NARROW, true);
    unsetenv("TMPDIR");
    assert_int_equal(chdir(outside), 0);
    assert_ok(status);
    assert_true(json_figure(printed(), "area_um2") == area);
}

TEST(an_input_that_the_run_would_overwrite_is_refused)
{
    plant("", "");
    put_file("torus-synth/cells.lib", "mine");
    assert_refused("liberty=torus-synth/cells.lib", "which each run overwrites");
    assert_string_equal(text_of("torus-synth/cells.lib"), "mine");
    assert_refused("ram_liberty=torus-synth/cells.lib", "which each run overwrites");
}

TEST(a_run_keeps_whatever_was_edited_or_added_in_its_folder)
{
    plant("", "");
    put_file("torus-synth/notes.txt", "mine");
    assert_ok(synth(NARROW, true));
    assert_ok(synth(NARROW "ram_access_ns=1", true));
    assert_int_not_equal(access("torus-synth/edited-1", F_OK), 0);

    static const char *const names[] = {"asic.ys", "rtl/torus_node.sv", "rtl/new.sv", "rams.lib",
                                        "timing.log"};
    char path[PATH_MAX];
    for (size_t at = 0; at < sizeof names / sizeof *names; at++) {
        assert_ok(path_format(path, "torus-synth/%s", names[at]));
        put_file(path, "mine");
        assert_true(synth_figure(NARROW, "period_ns") > 0);
        assert_ok(path_format(path, "torus-synth/edited-%zu/%s", at + 1, names[at]));
        assert_string_equal(text_of(path), "mine");
    }
    assert_string_equal(text_of("torus-synth/edited-1/asic.ys"), "mine");
    assert_string_equal(text_of("torus-synth/notes.txt"), "mine");
}

TEST(yosys_is_needed_but_without_opensta_only_the_period_is_missing)
{
    plant("", "");
    char tools[PATH_MAX];
    assert_ok(folder_make("tools"));
    assert_non_null(realpath("tools", tools));
    assert_fails(synth_with_path(NARROW, tools), TORUS_SYSTEM, "install yosys");

    assert_int_equal(symlink("/usr/bin/yosys", "tools/yosys"), 0);
    assert_fails(synth_with_path(NARROW, tools), TORUS_SYSTEM, "install berkeley-abc");
    assert_int_equal(symlink("/usr/bin/berkeley-abc", "tools/berkeley-abc"), 0);
    assert_ok(synth_with_path(NARROW, tools));
    assert_json_has(printed(), "{'flip_flop_um2': 1920.0, 'period_ns': null}");
    assert_contains(printed(), "\"why_no_period\": \"sta is not installed");
    assert_contains(printed(), "install opensta");

    assert_true(synth_figure(NARROW, "period_ns") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(rtl_that_does_not_compile_is_named_by_the_users_file_and_line),
        SCRATCH_TEST(a_latch_a_loop_a_second_driver_and_a_mere_warning_are_errors),
        SCRATCH_TEST(no_module_but_torus_ram_may_be_a_black_box),
        SCRATCH_TEST(a_cell_that_is_not_logic_is_refused),
        SCRATCH_TEST(a_cell_of_unknown_area_is_an_error),
        SCRATCH_TEST(a_library_that_is_missing_cut_short_or_no_library_names_the_cause),
        SCRATCH_TEST(a_library_without_a_flip_flop_that_may_be_used_is_refused),
        SCRATCH_TEST(a_gzipped_library_and_one_in_picoseconds_are_read_in_their_own_terms),
        SCRATCH_TEST(scan_flip_flops_and_the_way_that_a_library_is_saved_make_no_difference),
        SCRATCH_TEST(functions_are_read_in_every_notation),
        SCRATCH_TEST(a_library_in_two_files_is_one_library_in_either_order),
        cmocka_unit_test(cells_for_power_domains_and_probes_are_not_mapped_to),
        SCRATCH_TEST(the_present_folder_and_tmpdir_may_have_any_name),
        SCRATCH_TEST(an_input_that_the_run_would_overwrite_is_refused),
        SCRATCH_TEST(a_run_keeps_whatever_was_edited_or_added_in_its_folder),
        SCRATCH_TEST(yosys_is_needed_but_without_opensta_only_the_period_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
