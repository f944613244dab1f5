/* Figures are counted by hand in stand_in/torus_node.sv, and faults are planted in copies of it. */
#include <stdlib.h>
#include <unistd.h>

#include "fixtures.h"
#include "flow.h"
#include "synth.h"

/* Characters that mean something to Yosys, to Tcl or to a shell. */
#define FOLDER "my \"rtl\"; [1] $x"
#define SOURCE FOLDER "/torus_node.sv"
#define LIBERTY FOLDER "/my cells.lib"
#define SUM "first + second;"
#define TRACE "assign trace_grant_o  = grants_q;"

static void put_edited(const char *path, const char *text, const char *old, const char *new)
{
    const char *at = strstr(text, old);
    assert_non_null(at);
    fprintf(capture(), "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    put_file(path, printed());
}

static void plant(const char *old, const char *new)
{
    put_file(FOLDER "/torus.f", "torus_node.sv\n");
    put_edited(SOURCE, text_of(SOURCE_FOLDER "/tests/tools/stand_in/torus_node.sv"), old, new);
}

/* With LIBERTY, if there is such a file. */
static torus_status synth(const char *words, bool json)
{
    struct settings settings = settings_of(words);
    assert_ok(path_format(settings.rtl, FOLDER));
    if (access(LIBERTY, F_OK) == 0)
        assert_ok(path_format(settings.liberty, LIBERTY));
    return synth_run(&settings, json, capture());
}

static void assert_refused(const char *words, const char *cause)
{
    assert_fails(synth(words, false), TORUS_BAD_INPUT, cause);
    assert_string_equal(printed(), "");
}

TEST(flip_flops_and_ram_bits_follow_the_settings_and_leave_out_the_trace_port)
{
    plant("", "");
    /* 8 + 8 + 4 flip-flops, and 2 x 8 x 32 + 2 x 16 bits */
    assert_ok(synth("link_bytes=1", true));
    assert_json_has(printed(), "{'flip_flops': 20, 'ram_bits': 544, 'luts': null}");
    /* 16 + 16 + 4, and 2 x 16 x 20 + 2 x 16 */
    assert_ok(synth("link_bytes=2 buffer_tokens=20 target=generic", true));
    assert_json_has(printed(), "{'flip_flops': 36, 'ram_bits': 672, 'area_um2': null,"
                               "'period_ns': null, 'critical_path': null}");
    assert_int_not_equal(access(WORK_FOLDER "/timing.v", F_OK), 0);
}

TEST(the_area_is_the_sum_of_the_cells_in_the_library)
{
    plant(SUM, "first;");
    put_edited(SOURCE, text_of(SOURCE), "address_q + 1'b1", "word_q[3:0]");
    put_edited(SOURCE, text_of(SOURCE), "~word_q", "word_q");
    put_edited(LIBERTY, text_of(DEFAULT_LIBERTY), "(DFFPOSX1) {\narea : 96",
               "(DFFPOSX1) {\narea : 7");
    assert_ok(synth("link_bytes=1", true));
    assert_json_has(printed(), "{'cells': 20, 'flip_flops': 20, 'area_um2': 140.0}");
}

TEST(paths_out_of_a_ram_into_one_and_from_an_input_are_timed)
{
    plant("", "");
    assert_ok(synth("link_bytes=2", false));
    assert_contains(printed(), "].u_ram.data_o[");
    assert_contains(printed(), "to   reg_data_o[15]\n");

    plant("~word_q", "word_q * (word_q >> 1)");
    assert_ok(synth("link_bytes=1", false));
    assert_contains(printed(), "from word_q[");
    assert_contains(printed(), "to   g_bank[1].u_ram.data_i[");

    plant("<= reg_data_i", "<= reg_data_i * (reg_data_i >> 1)");
    assert_ok(synth("link_bytes=1", false));
    assert_contains(printed(), "from reg_data_i[");
    assert_contains(printed(), "to   word_q[");
}

TEST(a_longer_carry_chain_needs_a_longer_period)
{
    plant("", "");
    assert_ok(synth("link_bytes=1", true));
    double narrow = json_figure(printed(), "period_ns");
    assert_ok(synth("link_bytes=4", true));
    /* In osu018 a flip-flop's set-up time alone is above 0.1 ns, and 8 bits take under 20 gates
     * of 0.2 ns. */
    assert_true(narrow > 0.1 && narrow < 4);
    assert_true(json_figure(printed(), "period_ns") > narrow);
}

TEST(rtl_that_does_not_compile_is_named_by_the_users_file_and_line)
{
    plant(SUM, "first + ;");
    assert_refused("", SOURCE ":50: ERROR: syntax error");
    plant(SUM, "first + secnd;");
    assert_refused("", SOURCE ":50: ");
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
    plant("  torus_ram u_flags",
          "wire ring; flip u_flip(ring & word_q[0], ring); torus_ram u_flags");
    put_edited(SOURCE, text_of(SOURCE), "word_q[1:0]", "{2{ring}}");
    put_edited(
        SOURCE, text_of(SOURCE), "module torus_ram",
        "module flip(input wire a, output wire y); assign y = !a; endmodule module torus_ram");
    assert_refused("link_bytes=1", "logic loop");
}

TEST(no_module_but_torus_ram_may_be_a_black_box)
{
    plant("torus_ram u_flags", "my_torus_ram u_flags");
    put_edited(SOURCE, text_of(SOURCE), "module torus_ram",
               "(* blackbox *) module my_torus_ram(input wire clk_i, input wire [3:0] address_i,"
               "input wire [1:0] data_i, output wire [1:0] data_o); endmodule module torus_ram");
    assert_refused("link_bytes=1", "the cell my_torus_ram has no known area");
    assert_refused("link_bytes=1 target=generic", "the cell my_torus_ram is not made of gates");
}

TEST(a_library_that_lacks_an_area_or_its_end_is_bad_input)
{
    plant("", "");
    put_edited(LIBERTY, text_of(DEFAULT_LIBERTY), "(DFFPOSX1) {\narea : 96;", "(DFFPOSX1) {\n");
    assert_refused("link_bytes=1", "the cell DFFPOSX1 has no known area");
    assert_ok(file_write(LIBERTY, text_of(DEFAULT_LIBERTY), 5000));
    assert_refused("link_bytes=1", "cannot map to " LIBERTY);
}

TEST(a_missing_tool_names_its_package)
{
    plant("", "");
    char path[PATH_MAX];
    assert_ok(path_format(path, "%s", getenv("PATH")));
    setenv("PATH", "none", 1);
    bool named_yosys = synth("target=generic", false) == TORUS_SYSTEM &&
                       strstr(torus_last_error(), "install yosys");
    torus_status status = synth("", false);
    setenv("PATH", path, 1);
    assert_true(named_yosys);
    assert_fails(status, TORUS_SYSTEM, "install opensta");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(flip_flops_and_ram_bits_follow_the_settings_and_leave_out_the_trace_port),
        SCRATCH_TEST(the_area_is_the_sum_of_the_cells_in_the_library),
        SCRATCH_TEST(paths_out_of_a_ram_into_one_and_from_an_input_are_timed),
        SCRATCH_TEST(a_longer_carry_chain_needs_a_longer_period),
        SCRATCH_TEST(rtl_that_does_not_compile_is_named_by_the_users_file_and_line),
        SCRATCH_TEST(a_latch_a_loop_a_second_driver_and_a_mere_warning_are_errors),
        SCRATCH_TEST(no_module_but_torus_ram_may_be_a_black_box),
        SCRATCH_TEST(a_library_that_lacks_an_area_or_its_end_is_bad_input),
        SCRATCH_TEST(a_missing_tool_names_its_package),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
