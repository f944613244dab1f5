/* An export of a small router, in the hands of Icarus Verilog, Verilator and Yosys. */
#include "tests/cli/export/ip_folder.h"

#define IP "Ann's \"ip\"; 1"

static int export_noc(void **state)
{
    enter_scratch(state);
    torus(TORUS_OK, "export 'Ann'\\''s \"ip\"; 1' --preset noc");
    return 0;
}

TEST(every_command_of_its_readme_passes_without_a_warning)
{
    /* Two nodes halve the time for lint. The test bench keeps its four. */
    edit_file(IP "/example/torus_network.v", "SizeY        = 2", "SizeY        = 1");
    expect_readme_works(IP);
}

/* In a ring of two, the second node has 2 FIFOs x 2 destinations to lose. */
static const char faults[] =
    "`define NODE torus_tb.u_network.g_node[1].u_node\n"
    "module faults;\n"
    "  reg [5:0] late_valid = 0;\n"
    "  reg [383:0] late_data = 0;\n"
    "  always @(posedge torus_tb.clk) if (!torus_tb.rst) begin\n"
    "    late_valid[1] <= torus_tb.u_network.g_node[0].valid_out[0];\n"
    "    late_data <= torus_tb.u_network.g_node[0].data_out << 64;\n"
    "  end\n"
    "  initial begin\n"
    "    if ($test$plusargs(\"late\"))  begin\n"
    "      force `NODE.link_valid_i = late_valid;\n"
    "      force `NODE.link_data_i = late_data;\n"
    "    end\n"
    "    if ($test$plusargs(\"stuck\")) force `NODE.receive_data_o[60] = 1'b1;\n"
    "    if ($test$plusargs(\"x\"))     force `NODE.inject_ready_o = 2'bx1;\n"
    "    if ($test$plusargs(\"flag\"))  force `NODE.error_o = 1'b1;\n"
    "    if ($test$plusargs(\"lost\"))  force `NODE.inject_valid_i = 2'b00;\n"
    "  end\n"
    "endmodule\n";

TEST(the_test_bench_fails_on_each_planted_fault)
{
    static const char *const cases[][2] = {{"vvp bench.vvp +late", "the first packet was due"},
                                           {"vvp bench.vvp +stuck", "corruption of packet"},
                                           {"vvp bench.vvp +x", "X or Z on an output"},
                                           {"vvp bench.vvp +flag", "error_o is high at node 1"},
                                           {"vvp bench.vvp +lost", "still missing: 4"}};
    put_file(IP "/faults.v", faults);
    shell_passes(IP, COMPILE_BENCH "-Ptorus_tb.SizeY=1 -s faults faults.v");
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        const char *output = shell_fails(IP, cases[at][0]);
        assert_contains(output, "FAIL in cycle");
        assert_contains(output, cases[at][1]);
    }
}

TEST(the_verilog_refuses_parameters_that_it_was_not_made_for)
{
    assert_contains(shell_fails(IP, "iverilog -g2005 -Ptorus_node.Guard=1 verilog/torus_node.v"),
                    "torus_node_was_exported_with_Guard_0");
}

/* 32 tokens of 32 bytes are 128 beats of 64 bits. */
TEST(the_rams_are_memories_that_a_user_can_replace)
{
    assert_contains(text_of(IP "/verilog/torus_node.v"), "reg [63:0] words_q [127:0];");
    assert_contains(shell_fails(IP, "iverilog -g2005 -DTORUS_EXTERNAL_RAMS verilog/torus_node.v"),
                    "Unknown module type: torus_ram_128x64");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_of_its_readme_passes_without_a_warning),
        cmocka_unit_test(the_test_bench_fails_on_each_planted_fault),
        cmocka_unit_test(the_verilog_refuses_parameters_that_it_was_not_made_for),
        cmocka_unit_test(the_rams_are_memories_that_a_user_can_replace),
    };
    return cmocka_run_group_tests(tests, export_noc, NULL);
}
