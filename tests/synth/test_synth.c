/* The report's figures, and the files that go with it. */
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "synth/flow.h"
#include "synth/synth.h"
#include "tests/synth/stub.h"
#include "util/json.h"

#define NARROW "link_bytes=1 "

TEST(flip_flops_and_ram_bits_follow_the_settings_and_leave_out_the_trace_port)
{
    plant("", "");
    /* 8 + 8 + 4 flip-flops, and 2 x 8 x 32 + 2 x 16 bits */
    assert_ok(synth(NARROW, true));
    assert_json_has(printed(), "{'flip_flops': 20, 'ram_bits': 544, 'luts': null,"
                               "'interface': null}");
    /* 16 + 16 + 4, and 2 x 16 x 20 + 2 x 16 */
    assert_ok(synth("link_bytes=2 buffer_tokens=20 target=generic", true));
    assert_json_has(printed(), "{'flip_flops': 36, 'ram_bits': 672, 'area_um2': null,"
                               "'period_ns': null, 'critical_path': null, 'total_area_um2': null}");
    assert_lists("rams", "g_bank[*].u_ram", "{'depth': 20, 'width': 16, 'instances': 2}");
    assert_lists("rams", "u_flags", "{'cell': 'torus_ram_16x2', 'instances': 1}");
    assert_int_not_equal(access(WORK_FOLDER "/timing.log", F_OK), 0);
}

/* What is left is 20 flip-flops of 96, and in u_combine 8 NAND gates of 24. */
TEST(the_area_is_the_sum_of_the_cells_and_each_is_counted_in_its_module)
{
    plant(SUM, "~(first & second);");
    put_edited(SOURCE, text_of(SOURCE), "address_q + 1'b1", "word_q[3:0]");
    put_edited(SOURCE, text_of(SOURCE), "~word_q", "reg_data_o");
    assert_ok(synth(NARROW, true));
    assert_json_has(printed(), "{'cells': 28, 'area_um2': 2112.0, 'logic_um2': 192.0,"
                               "'flip_flop_um2': 1920.0, 'nand2_equivalents': 88.0,"
                               "'cell_types': {'DFFPOSX1': 20, 'NAND2X1': 8}}");
    assert_lists("modules", "", "{'name': 'torus_node', 'cells': 20, 'area_um2': 1920.0}");
    assert_lists("modules", "u_combine", "{'name': 'combine', 'cells': 8, 'area_um2': 192.0}");
    assert_lists("modules", "g_bank[*].u_ram", "{'instances': 2, 'cells': 0, 'ram_bits': 512}");

    assert_ok(synth(NARROW, false));
    assert_contains(printed(), " 100.0%      2112         20  torus_node\n");
    assert_contains(printed(), " 192          0    u_combine: combine\n");
}

/* F3 and F7: twelve packets of 256 bytes, and a place of 24 bits for each of four nodes. */
TEST(the_interface_is_measured_beside_the_router)
{
    plant("", "");
    assert_ok(synth(NARROW "target=generic interface=on", true));
    json_auto_t *report = json_loads(printed(), 0, NULL);
    const json_t *interface = json_object_get(report, "interface");
    assert_int_equal(figure(report, "flip_flops"), 20);
    assert_int_equal(figure(interface, "ram_bits"), 12 * 8 * 256 + 4 * 24);
    assert_true(figure(interface, "flip_flops") > 12 * 34);
    assert_int_equal(lround(figure(interface, "logic_share") * figure(report, "cells")),
                     figure(interface, "cells"));

    put_file(FOLDER "/example/torus_boot.v", "");
    put_file(FOLDER "/axis/edited.v", "module torus_axis_node;\n  wire wire;\nendmodule\n");
    assert_refused("interface=on", "axis/edited.v:2");
}

/* The carries have no signal of their own in the RTL. */
TEST(gates_with_no_twin_in_the_rtl_go_with_what_they_feed)
{
    plant("address_q + 1'b1", "word_q[3:0]");
    put_edited(SOURCE, text_of(SOURCE), "~word_q", "reg_data_o");
    static const char *const targets[] = {"target=asic", "target=generic"};
    for (size_t at = 0; at < 2; at++) {
        assert_ok(synth(targets[at], true));
        assert_lists("modules", "", "{'cells': 132, 'flip_flops': 132}");
    }
}

TEST(on_an_fpga_each_ram_is_a_block_ram_and_each_nand_a_lut)
{
    plant(SUM, "~(first & second);");
    put_edited(SOURCE, text_of(SOURCE), "module combine", "(* keep_hierarchy *) module combine");
    put_edited(SOURCE, text_of(SOURCE), "address_q + 1'b1", "word_q[3:0] ^ word_q[7:4]");
    put_edited(SOURCE, text_of(SOURCE), "~word_q", "reg_data_o");
    static const char *const targets[] = {NARROW "target=xilinx", NARROW "target=ecp5"};
    for (size_t at = 0; at < 2; at++) {
        assert_ok(synth(targets[at], true));
        assert_json_has(printed(), "{'luts': 12, 'flip_flops': 20, 'block_rams': 3,"
                                   "'ram_bits': 544, 'area_um2': null, 'period_ns': null}");
        assert_lists("modules", "u_combine", "{'luts': 8}");
        assert_lists("modules", "u_flags", "{'block_rams': 1}");
    }
}

TEST(paths_out_of_a_ram_into_one_and_from_an_input_are_timed)
{
    plant("", "");
    assert_ok(synth("link_bytes=2 ram_access_ns=1", false));
    assert_contains(printed(), "gates\n    1.00 ns  g_bank[");
    assert_contains(printed(), " ns  reg_data_o[15]\n\n");

    plant("~word_q", "word_q * (word_q >> 1)");
    assert_ok(synth(NARROW, true));
    assert_contains(printed(), "\"from\": \"word_q[");
    assert_contains(printed(), "\"to\": \"g_bank[1].u_ram.data_i[");

    plant("<= reg_data_i", "<= reg_data_i * (reg_data_i >> 1)");
    assert_ok(synth(NARROW, true));
    assert_contains(printed(), "\"from\": \"reg_data_i[");
    assert_contains(printed(), "\"to\": \"word_q[");
}

TEST(the_critical_path_names_the_signals_that_it_passes)
{
    plant("reg_data_o <= sum;", "reg_data_o <= sum[7] ? word_q : reg_data_i;");
    assert_ok(synth(NARROW "ram_access_ns=1", false));
    assert_contains(printed(), " ns  u_combine.sum[7]\n");
}

/* In osu018 a flip-flop's set-up time alone is above 0.1 ns, and 8 bits take under 20 gates of
 * 0.2 ns. */
TEST(the_period_grows_with_the_carry_chain_and_with_the_rams_access_time)
{
    plant("", "");
    double narrow = synth_figure(NARROW, "logic_period_ns");
    assert_true(narrow > 0.1 && narrow < 4);
    double wide = synth_figure("link_bytes=4", "logic_period_ns");
    assert_true(wide > narrow);
    assert_float_equal(synth_figure("link_bytes=4 ram_access_ns=1.25", "period_ns"), (wide + 1.25),
                       0.002);
    assert_json_has(printed(), "{'cached': true}");
}

TEST(a_register_on_another_edge_or_clock_leaves_no_period)
{
    static const char *const clocks[] = {"negedge clk_i", "posedge reg_data_i[0]"};
    for (size_t at = 0; at < 2; at++) {
        fprintf(capture(), "end always_ff @(%s) begin reg_data_o <=", clocks[at]);
        char *edit = strdup(printed());
        plant("reg_data_o <=", edit);
        free(edit);
        assert_ok(synth(NARROW, true));
        assert_json_has(printed(), "{'flip_flops': 20, 'period_ns': null}");
        assert_contains(printed(), "8 registers are not on the rising edge of clk_i");
    }
}

TEST(a_repeat_comes_from_the_cache_unless_that_is_corrupted_or_the_rtl_has_changed)
{
    plant("", "");
    double area = synth_figure(NARROW, "area_um2");
    assert_json_has(printed(), "{'cached': false}");
    char *netlist = strdup(text_of(WORK_FOLDER "/netlist.v"));
    folder_remove(WORK_FOLDER);
    assert_true(synth_figure(NARROW, "area_um2") == area);
    assert_json_has(printed(), "{'cached': true}");
    assert_string_equal(text_of(WORK_FOLDER "/netlist.v"), netlist);
    free(netlist);

    glob_t entries;
    assert_int_equal(glob("cache/torus/synth-*", 0, NULL, &entries), 0);
    for (size_t at = 0; at < entries.gl_pathc; at++)
        assert_int_equal(truncate(entries.gl_pathv[at], 200), 0);
    globfree(&entries);
    assert_true(synth_figure(NARROW, "area_um2") == area);
    assert_json_has(printed(), "{'cached': false, 'why_no_period': null}");

    plant(SUM, "first;");
    assert_true(synth_figure(NARROW, "area_um2") < area);
}

TEST(the_scripts_that_a_cached_run_leaves_give_the_same_figures_by_hand)
{
    plant("", "");
    assert_ok(synth(NARROW, true));
    double area = synth_figure(NARROW, "area_um2");
    double period = json_figure(printed(), "period_ns");
    assert_int_equal(unlink(WORK_FOLDER "/netlist.v"), 0);

    run_by_hand((const char *[]){"yosys", "-s", "asic.ys", NULL});
    fprintf(capture(), "torus_node': %f\n", area);
    assert_contains(text_of(WORK_FOLDER "/by-hand.log"), printed());
    run_by_hand((const char *[]){"sta", "-exit", "timing.tcl", NULL});
    fprintf(capture(), "period_ns: %.3f\n", period);
    assert_contains(text_of(WORK_FOLDER "/by-hand.log"), printed());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(flip_flops_and_ram_bits_follow_the_settings_and_leave_out_the_trace_port),
        SCRATCH_TEST(the_area_is_the_sum_of_the_cells_and_each_is_counted_in_its_module),
        SCRATCH_TEST(the_interface_is_measured_beside_the_router),
        SCRATCH_TEST(gates_with_no_twin_in_the_rtl_go_with_what_they_feed),
        SCRATCH_TEST(on_an_fpga_each_ram_is_a_block_ram_and_each_nand_a_lut),
        SCRATCH_TEST(paths_out_of_a_ram_into_one_and_from_an_input_are_timed),
        SCRATCH_TEST(the_critical_path_names_the_signals_that_it_passes),
        SCRATCH_TEST(the_period_grows_with_the_carry_chain_and_with_the_rams_access_time),
        SCRATCH_TEST(a_register_on_another_edge_or_clock_leaves_no_period),
        SCRATCH_TEST(a_repeat_comes_from_the_cache_unless_that_is_corrupted_or_the_rtl_has_changed),
        SCRATCH_TEST(the_scripts_that_a_cached_run_leaves_give_the_same_figures_by_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
